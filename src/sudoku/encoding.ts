import { GROUPS, type Grid } from './grid.ts';
import { ALL_DIGITS, PartialBoard } from './propagation.ts';

export const ENCODINGS = {
  block: "One permutation per box, of that box's missing digits. Boxes are always valid.",
  token:
    'One permutation of every missing occurrence of a digit over all blanks. It keeps nine of each digit.',
};
export type EncodingName = keyof typeof ENCODINGS;

export const PREPROCESSING = {
  none: 'The search knows only the clues and its objective.',
  candidates: 'Operators avoid digits that clash with a clue, where they can.',
  singles: 'Naked and hidden singles are filled first; then as candidates.',
};
export type PreprocessName = keyof typeof PREPROCESSING;

/**
 * A puzzle as permutations. Positions and tokens are both laid out group after group, and a
 * candidate gives each position a token of its group, numbered from that group's start.
 */
export interface Encoding {
  name: EncodingName;
  /** The puzzle after preprocessing. */
  clues: Grid;
  /** The number of positions, and of tokens. */
  size: number;
  /** The size of the largest group. */
  width: number;
  /** Where each group starts, and then `size`. No group is empty. */
  groupStarts: Uint8Array;
  /** By position: where its group starts. */
  starts: Uint8Array;
  /** By position: where its group ends. */
  ends: Uint8Array;
  /** By position: the cell it fills. */
  cells: Uint8Array;
  /** By token: its digit. */
  digits: Uint8Array;
  avoidsClashes: boolean;
  /** By position: the digits that operators should prefer, as a bit mask. */
  allowed: Uint16Array;
}

const CELL_SETS: Record<EncodingName, (Uint8Array | Uint16Array)[]> = {
  token: [Uint8Array.from({ length: 81 }, (_, cell) => cell)],
  block: Array.from({ length: 9 }, (_, box) => GROUPS.subarray((18 + box) * 9, (19 + box) * 9)),
};

/** The puzzle's clues must not clash. */
export function encode(puzzle: Grid, name: EncodingName, preprocess: PreprocessName): Encoding {
  const board = new PartialBoard(puzzle);
  if (preprocess === 'singles') board.fillSingles();
  const clues = board.digits;
  const cells: number[] = [];
  const digits: number[] = [];
  const groupStarts = [0];
  const starts = new Uint8Array(81 - board.filled);
  const ends = new Uint8Array(81 - board.filled);
  for (const cellSet of CELL_SETS[name]) {
    const start = cells.length;
    const missing = new Array<number>(10).fill(cellSet.length / 9);
    for (const cell of cellSet) {
      if (clues[cell] === 0) cells.push(cell);
      else missing[clues[cell]]--;
    }
    for (let digit = 1; digit <= 9; digit++) for (let i = 0; i < missing[digit]; i++) digits.push(digit);
    if (cells.length === start) continue;
    groupStarts.push(cells.length);
    starts.fill(start, start);
    ends.fill(cells.length, start);
  }
  const avoidsClashes = preprocess !== 'none';
  return {
    name,
    clues,
    size: cells.length,
    width: ends.reduce((width, end, position) => Math.max(width, end - starts[position]), 0),
    groupStarts: new Uint8Array(groupStarts),
    starts,
    ends,
    cells: new Uint8Array(cells),
    digits: new Uint8Array(digits),
    avoidsClashes,
    allowed: new Uint16Array(cells.map((cell) => (avoidsClashes ? board.options[cell] : ALL_DIGITS))),
  };
}

/** Writes the candidate whose tokens start at `tokens[offset]` into the blanks of `grid`. */
export function decode(encoding: Encoding, tokens: Uint8Array, offset: number, grid: Grid): void {
  const { size, cells, digits, starts } = encoding;
  for (let position = 0; position < size; position++) {
    grid[cells[position]] = digits[starts[position] + tokens[offset + position]];
  }
}
