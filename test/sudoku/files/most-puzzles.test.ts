import { expect, it } from 'vitest';
import { Collector } from '../../../src/sudoku/files/collector.ts';
import { MAX_FILE_PUZZLES } from '../../../src/sudoku/files/limits.ts';
import { parseDigits } from '../../../src/sudoku/grid.ts';

it('keeps as many puzzles as the limit, and refuses the next', () => {
  const kept = [];
  const collector = new Collector((puzzle) => kept.push(puzzle));
  // Reading that many would take ten seconds.
  collector.count = MAX_FILE_PUZZLES - 1;
  const add = () => collector.add({ cells: parseDigits('1000000000000001'), line: 1 });
  add();
  expect(add).toThrow(/limit of 2,000,000 puzzles/);
  expect(kept).toHaveLength(1);
});
