import type { SetPuzzle } from '../../../src/sudoku/files/chunks.ts';
import { readPuzzleFile } from '../../../src/sudoku/files/read-file.ts';

export const A = '530070000600195000098000060800060003400803001700020006060000280000419005000080079';
export const A_SOLVED = '534678912672195348198342567859761423426853791713924856961537284287419635345286179';
export const B = '003020600900305001001806400008102900700000008006708200002609500800203009005010300';

export const rowsOf = (grid: string) => grid.match(/.{9}/g) as string[];

/** The cells of each row, with `blank` for a blank. */
export const cellsOf = (grid: string, blank = '0') =>
  rowsOf(grid).map((row) => [...row].map((cell) => (cell === '0' ? blank : cell)));

export const table = (grid: string, separator: string, blank = '0') =>
  cellsOf(grid, blank)
    .map((row) => row.join(separator))
    .join('\n');

export const eachRow = (grid: string, blank: string, write: (cells: string[], row: number) => string) =>
  cellsOf(grid, blank).map(write).join('\n');

export function read(text: string) {
  const items: SetPuzzle[] = [];
  const outline = readPuzzleFile(text, (puzzle) => items.push(puzzle));
  return { ...outline, items, puzzles: items.map(({ puzzle }) => puzzle) };
}

export function refusalOf(work: () => unknown) {
  try {
    return { accepted: work() };
  } catch (error) {
    const { kind, message, path } = error as { kind: string; message: string; path: string };
    return { kind, message, path };
  }
}
