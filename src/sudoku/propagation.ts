import { BOX_OF, COLUMN_OF, GROUPS, type Grid, ROW_OF } from './grid.ts';

/** Sets of digits are bit masks: bit `d` stands for digit `d`. */
export const ALL_DIGITS = 0x3fe;

export function lowestDigit(digits: number): number {
  return 31 - Math.clz32(digits & -digits);
}

const CELLS = Array.from({ length: 81 }, (_, cell) => cell);
/** For each cell, a bit for each of its three groups. */
const GROUP_BITS = Int32Array.from(
  CELLS,
  (cell) => (1 << ROW_OF[cell]) | (1 << (9 + COLUMN_OF[cell])) | (1 << (18 + BOX_OF[cell])),
);
/** The 20 other cells that share a group with each cell. */
const PEERS = Uint8Array.from(
  CELLS.flatMap((cell) => CELLS.filter((other) => other !== cell && GROUP_BITS[cell] & GROUP_BITS[other])),
);

/**
 * A partly filled board and the digits still open to each blank. It never holds a clash: a blank
 * whose digits run out just stays blank, and propagation goes on around it.
 */
export class PartialBoard {
  readonly digits: Grid = new Uint8Array(81);
  /** Zero for a filled cell, and for a blank that nothing fits. */
  readonly options = new Uint16Array(81).fill(ALL_DIGITS);
  filled = 0;
  /** Blanks that are down to one digit. The spare slot takes the writes that `place` makes without a branch. */
  private readonly forced = new Uint8Array(82);
  private forcedCount = 0;
  /** A bit for each group that has lost options since it was searched for hidden singles. */
  private changedGroups = 0;

  constructor(puzzle: Grid) {
    for (let cell = 0; cell < 81; cell++) if (puzzle[cell]) this.place(cell, puzzle[cell]);
  }

  /** `source` must have nothing left to propagate. */
  copy(source: PartialBoard): void {
    this.digits.set(source.digits);
    this.options.set(source.options);
    this.filled = source.filled;
  }

  place(cell: number, digit: number): void {
    const { options, forced } = this;
    let { forcedCount, changedGroups } = this;
    this.digits[cell] = digit;
    this.filled++;
    options[cell] = 0;
    changedGroups |= GROUP_BITS[cell];
    // Which peers lose the digit is unpredictable, so this loop does not branch on it.
    for (let i = cell * 20, end = i + 20; i < end; i++) {
      const peer = PEERS[i];
      const lost = (options[peer] >> digit) & 1;
      const left = options[peer] ^ (lost << digit);
      options[peer] = left;
      changedGroups |= GROUP_BITS[peer] & -lost;
      forced[forcedCount] = peer;
      forcedCount += lost & (((left & (left - 1)) - 1) >>> 31) & (-left >>> 31);
    }
    this.forcedCount = forcedCount;
    this.changedGroups = changedGroups;
  }

  /** Fills naked and hidden singles until none is left. */
  fillSingles(): void {
    const { options } = this;
    for (;;) {
      while (this.forcedCount > 0) {
        const cell = this.forced[--this.forcedCount];
        if (options[cell] !== 0) this.place(cell, lowestDigit(options[cell]));
      }
      if (this.changedGroups === 0) return;
      const group = lowestDigit(this.changedGroups);
      this.changedGroups &= this.changedGroups - 1;
      this.fillHiddenSingle(group * 9);
    }
  }

  private fillHiddenSingle(start: number): void {
    const { options } = this;
    let once = 0;
    let twice = 0;
    for (let i = start; i < start + 9; i++) {
      twice |= once & options[GROUPS[i]];
      once |= options[GROUPS[i]];
    }
    const alone = once & ~twice;
    if (alone === 0) return;
    let i = start;
    while ((options[GROUPS[i]] & alone) === 0) i++;
    this.place(GROUPS[i], lowestDigit(options[GROUPS[i]] & alone));
  }
}
