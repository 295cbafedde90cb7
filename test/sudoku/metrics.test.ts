import fc from 'fast-check';
import { expect, it } from 'vitest';
import { certifies } from '../../src/sudoku/certificate.ts';
import { parseDigits } from '../../src/sudoku/grid.ts';
import { measure } from '../../src/sudoku/metrics.ts';
import { OBJECTIVE_NAMES } from '../../src/sudoku/objectives.ts';
import { objectivesOf } from '../../src/sudoku/search/grid-objectives.ts';
import { metricsOf, objectiveOf } from '../oracles/sudoku.ts';
import { describeWithSharedData, sharedJson } from '../support/requirements.ts';
import { EMPTY, ONE_BLANK, SOLVED } from '../support/sudoku.ts';

const fullGrid = fc
  .integer({ min: 1, max: 9 })
  .chain((max) => fc.array(fc.integer({ min: 1, max }), { minLength: 81, maxLength: 81 }))
  .map((digits) => digits.join(''));

it('measures any full grid as the definitions say', () => {
  fc.assert(
    fc.property(fullGrid, (grid) => {
      expect(measure(parseDigits(grid))).toEqual(metricsOf(grid));
      const objectives = objectivesOf(parseDigits(grid));
      for (const name of OBJECTIVE_NAMES) expect(objectives[name]).toEqual(objectiveOf(grid, name));
    }),
    { examples: [[SOLVED], ['1'.repeat(81)]] },
  );
});

it('certifies only a valid grid that keeps the clues', () => {
  const holds = (puzzle, grid) => certifies(parseDigits(puzzle), parseDigits(grid));
  expect(holds(ONE_BLANK, SOLVED)).toBe(true);
  expect(holds(EMPTY, ONE_BLANK)).toBe(false);
  expect(holds(EMPTY, `39${SOLVED.slice(2)}`)).toBe(false);
  expect(holds(`1${EMPTY.slice(1)}`, SOLVED)).toBe(false);
});

describeWithSharedData('reference metrics', () => {
  it('agree with the COINCIDENCE suite', () => {
    for (const { grid, metrics, objectives = {} } of sharedJson('sudoku/metrics.json')) {
      expect(measure(parseDigits(grid))).toEqual(metrics);
      expect(objectivesOf(parseDigits(grid))).toMatchObject(objectives);
    }
  });
});
