import fc from 'fast-check';
import { expect, it } from 'vitest';
import { encode } from '../../src/sudoku/encoding.ts';
import { FIXTURES } from '../../src/sudoku/fixtures.ts';
import { describeClash, formatGrid, parseDigits } from '../../src/sudoku/grid.ts';
import { solve } from '../../src/sudoku/solver.ts';
import { isSolution, keepsClues, solutionsOf } from '../oracles/sudoku.ts';
import { describeWithSharedData, sharedJson } from '../support/requirements.ts';
import { anyPuzzle, SOLVED } from '../support/sudoku.ts';

it('counts solutions as plain backtracking does', () => {
  const seen = new Set();
  fc.assert(
    fc.property(anyPuzzle(30, 56), fc.integer({ min: 0, max: 9 }), (blanked, stray) => {
      const puzzle = blanked.replace('0', String(stray));
      fc.pre(!describeClash(parseDigits(puzzle)));
      const { count, solution } = solve(parseDigits(puzzle));
      expect(count).toBe(['none', 'one', 'many'][solutionsOf(puzzle, 2).length]);
      expect(solution === null ? count === 'none' : isSolution(puzzle, formatGrid(solution))).toBe(true);
      seen.add(count);
    }),
    { numRuns: 200 },
  );
  expect(seen.size).toBe(3);
});

it("ends on the sparse grid without a solution that took Peter Norvig's solver 24 minutes", () => {
  const puzzle = '000005080000601043000000000010500000000106000300000005530000061000000004000000000';
  expect(solve(parseDigits(puzzle)).count).toBe('none');
});

it('finds one solution to each fixture, and the controlled ones share theirs', () => {
  for (const { puzzle } of FIXTURES) expect(solve(parseDigits(puzzle)).count).toBe('one');
  const controlled = FIXTURES.slice(0, 3).map(({ puzzle }) => puzzle);
  expect(controlled.map((puzzle) => puzzle.match(/0/g).length)).toEqual([18, 30, 42]);
  expect(controlled.every((puzzle) => keepsClues(puzzle, SOLVED))).toBe(true);
});

it('fills only forced digits as singles', () => {
  fc.assert(
    fc.property(anyPuzzle(), (puzzle) =>
      keepsClues(formatGrid(encode(parseDigits(puzzle), 'block', 'singles').clues), SOLVED),
    ),
  );
});

describeWithSharedData('reference puzzles', () => {
  it('match the fixtures, their solutions and what singles leave of them', () => {
    for (const { id, puzzle, solution, blanksAfterSingles } of sharedJson('sudoku/published.json')) {
      expect(FIXTURES.find((fixture) => fixture.id === id).puzzle).toBe(puzzle);
      expect(formatGrid(solve(parseDigits(puzzle)).solution)).toBe(solution);
      expect(encode(parseDigits(puzzle), 'block', 'singles').size).toBe(blanksAfterSingles);
    }
  });

  it('classify the edge cases', () => {
    const names = { none: 'no solution', one: 'unique', many: 'many solutions' };
    for (const { puzzle, expect: expected } of sharedJson('sudoku/edge-cases.json')) {
      const grid = parseDigits(puzzle);
      expect(describeClash(grid) ? 'conflicting clues' : names[solve(grid).count]).toBe(expected);
    }
  });
});
