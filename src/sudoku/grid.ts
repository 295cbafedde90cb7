/** 81 cells, row by row; 0 is a blank. */
export type Grid = Uint8Array;

const ZERO = '0'.charCodeAt(0);
const GROUP_KINDS = ['row', 'column', 'box'];

const perCell = (value: (cell: number) => number): Uint8Array =>
  Uint8Array.from({ length: 81 }, (_, cell) => value(cell));

export const ROW_OF: Uint8Array = perCell((cell) => Math.floor(cell / 9));
export const COLUMN_OF: Uint8Array = perCell((cell) => cell % 9);
export const BOX_OF: Uint8Array = perCell(
  (cell) => 3 * Math.floor(ROW_OF[cell] / 3) + Math.floor(COLUMN_OF[cell] / 3),
);

/** The nine cells of each of the 27 groups, in reading order: rows 0–8, columns 9–17, boxes 18–26. */
export const GROUPS: Uint8Array = Uint8Array.from(
  [ROW_OF, COLUMN_OF, BOX_OF].flatMap((groupOf) =>
    [...groupOf.keys()].sort((a, b) => groupOf[a] - groupOf[b]),
  ),
);

/** `text` must be 81 digits; `readGrid` makes those from what people type. */
export function parseDigits(text: string): Grid {
  const grid = new Uint8Array(81);
  for (let cell = 0; cell < 81; cell++) grid[cell] = text.charCodeAt(cell) - ZERO;
  return grid;
}

export function formatGrid(grid: Grid): string {
  return grid.join('');
}

/** The first digit that a group holds twice, as "row 9 has two 5s, at r9c8 and r9c9". */
export function describeClash(grid: Grid): string | undefined {
  for (let group = 0; group < 27; group++) {
    let seen = 0;
    for (let i = group * 9; i < group * 9 + 9; i++) {
      const bit = 1 << grid[GROUPS[i]];
      if (seen & bit & ~1) return clashIn(grid, group, grid[GROUPS[i]]);
      seen |= bit;
    }
  }
  return undefined;
}

function clashIn(grid: Grid, group: number, digit: number): string {
  const [first, second] = [...GROUPS.subarray(group * 9, group * 9 + 9)]
    .filter((cell) => grid[cell] === digit)
    .map((cell) => `r${ROW_OF[cell] + 1}c${COLUMN_OF[cell] + 1}`);
  return `${GROUP_KINDS[Math.floor(group / 9)]} ${(group % 9) + 1} has two ${digit}s, at ${first} and ${second}`;
}
