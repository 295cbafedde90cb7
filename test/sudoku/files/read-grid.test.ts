import { expect, it } from 'vitest';
import { MAX_GRID_TEXT, readGrid } from '../../../src/sudoku/files/read-grid.ts';
import { LAYOUTS } from './layouts.ts';
import { A, B, cellsOf, refusalOf, table } from './samples.ts';

const array = cellsOf(A).map((row) => row.map(Number));

it.each(Object.entries(LAYOUTS))('reads %s', (_name, write) => expect(readGrid(write(A), 'grid')).toBe(A));

it('reads arrays, with 0 or null for a blank', () => {
  expect(readGrid(array, 'grid')).toBe(A);
  expect(
    readGrid(
      array.map((row) => row.map((cell) => cell || null)),
      'grid',
    ),
  ).toBe(A);
});

it.each(['5'.repeat(81), '0'.repeat(81), `123456789`.repeat(9)])(
  'leaves the clues of %s unchecked',
  (grid) => {
    expect(readGrid(table(grid, ' '), 'grid')).toBe(grid);
  },
);

it('reads text up to its limit', () => expect(readGrid(A.padEnd(MAX_GRID_TEXT), 'grid')).toBe(A));

it.each([
  [A.slice(0, 80), 'puzzles[2] has 80 cells; a grid has 81'],
  ['123', 'puzzles[2] has 3 cells'],
  [A.replace('7', 'q'), 'puzzles[2] has "q"'],
  [`${A}\n${B}`, 'puzzles[2] holds 2 grids'],
  [`${A}\n530`, 'puzzles[2] line 2 has 3 cells'],
  [table(A, '').slice(0, -1), 'puzzles[2] line 9 has 8 cells'],
  ['sato', 'not "sato"'],
  ['', 'puzzles[2] must be a grid'],
  [A.padEnd(MAX_GRID_TEXT + 1), 'puzzles[2] has 10,001 characters'],
  [array.slice(1), 'puzzles[2] has 8 rows'],
  [array.with(3, [1]), 'puzzles[2][3] has 1 cell;'],
  ...[10, -1, 1.5].map((cell) => [array.with(0, array[0].with(4, cell)), 'puzzles[2][0][4] must be a digit']),
] as [string, string][])('refuses input %#', (input, message) => {
  expect(refusalOf(() => readGrid(input, 'puzzles[2]'))).toEqual({
    kind: 'malformed',
    message: expect.stringContaining(message),
    path: expect.stringMatching(/^puzzles\[2\]/),
  });
});
