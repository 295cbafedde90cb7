import { expect, it } from 'vitest';
import { MAX_FILE_PUZZLES } from '../../../src/sudoku/files/limits.ts';
import { readPuzzleFile } from '../../../src/sudoku/files/read-file.ts';

it('reads as many puzzles as the limit, and refuses the next', async () => {
  let kept = 0;
  const file = Buffer.from('1000000000000001\n'.repeat(MAX_FILE_PUZZLES + 1));
  await expect(readPuzzleFile(file, () => kept++)).rejects.toThrow(/limit of 2,000,000 puzzles/);
  expect(kept).toBe(MAX_FILE_PUZZLES);
});
