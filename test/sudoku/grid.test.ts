import fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  BOX_OF,
  COLUMN_OF,
  describeClash,
  formatGrid,
  GROUPS,
  parseDigits,
  ROW_OF,
} from '../../src/sudoku/grid.ts';
import { A } from './files/samples.ts';

it('lists the cells of each group', () => {
  expect([...GROUPS.subarray(9, 18)]).toEqual([9, 10, 11, 12, 13, 14, 15, 16, 17]);
  expect([...GROUPS.subarray(90, 99)]).toEqual([1, 10, 19, 28, 37, 46, 55, 64, 73]);
  expect([...GROUPS.subarray(207, 216)]).toEqual([33, 34, 35, 42, 43, 44, 51, 52, 53]);
  expect([ROW_OF[43], COLUMN_OF[43], BOX_OF[43]]).toEqual([4, 7, 5]);
});

it('formats what it parses', () => expect(formatGrid(parseDigits(A))).toBe(A));

it('finds a clash exactly when two equal clues share a row, a column or a box', () => {
  const third = (n: number) => Math.floor(n / 3);
  fc.assert(
    fc.property(fc.uniqueArray(fc.nat(80), { minLength: 2, maxLength: 2 }), (cells) => {
      const grid = new Uint8Array(81);
      for (const cell of cells) grid[cell] = 7;
      const [[r, c], [s, d]] = cells.sort((a, b) => a - b).map((cell) => [Math.floor(cell / 9), cell % 9]);
      const box = third(r) === third(s) && third(c) === third(d) && `box ${3 * third(r) + third(c) + 1}`;
      const group = (r === s && `row ${r + 1}`) || (c === d && `column ${c + 1}`) || box;
      expect(describeClash(grid)).toBe(
        group ? `${group} has two 7s, at r${r + 1}c${c + 1} and r${s + 1}c${d + 1}` : undefined,
      );
    }),
    { numRuns: 500 },
  );
});
