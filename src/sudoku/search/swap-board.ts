import type { Rng } from '../../random/rng.ts';
import type { Encoding } from '../encoding.ts';
import { BOX_OF, COLUMN_OF, GROUPS, type Grid, ROW_OF } from '../grid.ts';
import { penaltyOf } from '../metrics.ts';
import { listSwaps } from './swaps.ts';

/** Stands in for a group that both cells share, which their swap leaves as it is. Its masks stay zero. */
const NO_GROUP = 27;
const REPEATED = 16;

/** Bytes per swap in `SwapBoard.swaps`: the two cells, then their rows, columns and boxes in pairs. */
const STRIDE = 8;

/** One full board that knows what any swap of two blanks would cost, without rescoring it. */
export class SwapBoard {
  readonly grid: Grid;
  /** The pairs of positions, as `listSwaps` gives them. A swap is named by its index here. */
  readonly pairs: Uint16Array;
  excess = 0;
  private readonly swaps: Uint8Array;
  private readonly acrossBoxes: boolean;
  private readonly counts = new Uint8Array(27 * 16);
  /** By group: bit `d` if it has digit `d`, and bit `REPEATED + d` if it has it more than once. */
  private readonly masks = new Int32Array(NO_GROUP + 1);
  private readonly groupExcess = new Uint8Array(27);
  /** How many groups have each excess. */
  private readonly groupsWith = new Uint8Array(10);
  private squaredExcess = 0;

  constructor(encoding: Encoding, rng: Rng) {
    this.grid = encoding.clues.slice();
    this.acrossBoxes = encoding.name !== 'block';
    this.pairs = listSwaps(encoding);
    rng.shuffle(this.pairs);
    this.swaps = new Uint8Array(this.pairs.length * STRIDE);
    this.pairs.forEach((pair, swap) => {
      const first = encoding.cells[pair & 255];
      const second = encoding.cells[pair >> 8];
      this.swaps[swap * STRIDE] = first;
      this.swaps[swap * STRIDE + 1] = second;
      this.listGroups(swap * STRIDE + 2, ROW_OF[first], ROW_OF[second]);
      this.listGroups(swap * STRIDE + 4, 9 + COLUMN_OF[first], 9 + COLUMN_OF[second]);
      this.listGroups(swap * STRIDE + 6, 18 + BOX_OF[first], 18 + BOX_OF[second]);
    });
  }

  /** Rescores the board after its grid has been written to. */
  recount(): void {
    this.counts.fill(0);
    this.masks.fill(0);
    this.groupExcess.fill(0);
    this.groupsWith.fill(0);
    this.groupsWith[0] = 27;
    this.excess = 0;
    this.squaredExcess = 0;
    for (let i = 0; i < GROUPS.length; i++) this.add(Math.floor(i / 9), this.grid[GROUPS[i]]);
  }

  get penalty(): number {
    let worst = 8;
    while (this.groupsWith[worst] === 0) worst--;
    return penaltyOf(this.excess, 27 - this.groupsWith[0], this.squaredExcess, worst);
  }

  /** How the swap would change the duplicate excess. */
  excessChange(swap: number): number {
    const { swaps, masks, grid } = this;
    const at = swap * STRIDE;
    const a = grid[swaps[at]];
    const b = grid[swaps[at + 1]];
    let change =
      trade(masks[swaps[at + 2]], masks[swaps[at + 3]], a, b) +
      trade(masks[swaps[at + 4]], masks[swaps[at + 5]], a, b);
    if (this.acrossBoxes)
      change = a === b ? 0 : change + trade(masks[swaps[at + 6]], masks[swaps[at + 7]], a, b);
    return change;
  }

  apply(swap: number): void {
    const { swaps, grid } = this;
    const at = swap * STRIDE;
    const a = grid[swaps[at]];
    const b = grid[swaps[at + 1]];
    grid[swaps[at]] = b;
    grid[swaps[at + 1]] = a;
    for (let i = at + 2; i < at + STRIDE; i += 2) {
      if (swaps[i] === NO_GROUP) continue;
      this.remove(swaps[i], a);
      this.add(swaps[i], b);
      this.remove(swaps[i + 1], b);
      this.add(swaps[i + 1], a);
    }
  }

  private listGroups(at: number, first: number, second: number): void {
    this.swaps[at] = first === second ? NO_GROUP : first;
    this.swaps[at + 1] = first === second ? NO_GROUP : second;
  }

  private add(group: number, digit: number): void {
    const others = this.counts[group * 16 + digit]++;
    this.masks[group] |= 1 << (others === 0 ? digit : REPEATED + digit);
    if (others > 0) this.shiftExcess(group, others, 1);
  }

  private remove(group: number, digit: number): void {
    const others = --this.counts[group * 16 + digit];
    if (others < 2) this.masks[group] ^= 1 << (others * REPEATED + digit);
    if (others > 0) this.shiftExcess(group, others, -1);
  }

  private shiftExcess(group: number, others: number, sign: number): void {
    this.excess += sign;
    this.squaredExcess += sign * (2 * others - 1);
    this.groupsWith[this.groupExcess[group]]--;
    this.groupExcess[group] += sign;
    this.groupsWith[this.groupExcess[group]]++;
  }
}

/** The change in excess when one group gives digit `a` to another for digit `b`. */
function trade(first: number, second: number, a: number, b: number): number {
  return (
    ((first >> b) & 1) +
    ((second >> a) & 1) -
    ((first >> (REPEATED + a)) & 1) -
    ((second >> (REPEATED + b)) & 1)
  );
}
