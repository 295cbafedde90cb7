import { expect, it } from 'vitest';
import { encode } from '../../src/sudoku/encoding.ts';
import { parseDigits } from '../../src/sudoku/grid.ts';
import { Evaluator } from '../../src/sudoku/search/evaluator.ts';
import { checkpointsUpTo, MAX_TRACE_LENGTH } from '../../src/sudoku/search/trace.ts';
import { ONE_BLANK, SOLVED } from '../support/sudoku.ts';

const grid = parseDigits(SOLVED);
const evaluatorWith = (budget) => new Evaluator(encode(parseDigits(ONE_BLANK), 'block', 'none'), budget, 0);

it('bounds the trace of a search that always improves, and keeps it exact at the checkpoints', () => {
  const evaluator = evaluatorWith(5000);
  while (evaluator.take()) evaluator.offer(grid, 10_000 - evaluator.used);
  expect(evaluator.trace.length).toBeLessThanOrEqual(MAX_TRACE_LENGTH);
  for (const checkpoint of checkpointsUpTo(5000)) {
    expect(evaluator.trace.findLast(([at]) => at <= checkpoint)[1]).toBe(10_000 - checkpoint);
  }
  expect(checkpointsUpTo(1e9).length).toBeLessThan(MAX_TRACE_LENGTH / 2);
});

it('measures a stall against the present restart, and the best against all', () => {
  const evaluator = evaluatorWith(100);
  const see = (penalties) =>
    penalties.map((penalty) => evaluator.take() && (evaluator.offer(grid, penalty) ?? evaluator.stalledFor));
  expect(see([50, 20, 30, 20])).toEqual([0, 0, 1, 2]);
  evaluator.noteRestart();
  expect(see([90, 40, 60, 10])).toEqual([0, 0, 1, 0]);
  expect(evaluator.trace).toEqual([
    [1, 50],
    [2, 20],
    [8, 10],
  ]);
});
