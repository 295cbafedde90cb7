import { expect, it } from 'vitest';
import { MAX_FILE_PUZZLES, readPuzzleFile } from '../../../src/sudoku/files/read-file.ts';
import { EMPTY } from '../../support/sudoku.ts';

it('reads as many puzzles as the limit, and refuses the next', () => {
  let kept = 0;
  const file = `${EMPTY}\n`.repeat(MAX_FILE_PUZZLES + 1);
  expect(() => readPuzzleFile(file, () => kept++)).toThrow(/limit of 2,000,000 puzzles/);
  expect(kept).toBe(MAX_FILE_PUZZLES);
});
