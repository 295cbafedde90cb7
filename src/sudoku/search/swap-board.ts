import type { Rng } from '../../random/rng.ts';
import type { Encoding } from '../encoding.ts';
import type { Grid } from '../grid.ts';
import { MAX_CHANGE } from '../kernel/layout.ts';
import { hazards, kernel, swapGrid, swapPositions } from './kernel.ts';
import { listSwaps } from './swaps.ts';

/** One full board, scored incrementally. Its swaps are tried in a fixed shuffled cycle, which costs less than drawing them. */
export class SwapBoard {
  readonly grid: Grid = swapGrid;
  penalty = 0;
  private readonly encoding: Encoding;
  private readonly rng: Rng;

  constructor(encoding: Encoding, rng: Rng) {
    this.encoding = encoding;
    this.rng = rng;
    const swaps = listSwaps(encoding);
    rng.shuffle(swaps);
    swapPositions.set(swaps);
    swapGrid.set(encoding.clues);
    kernel.prepareSwaps(swaps.length);
    kernel.prepareScan(swaps.length, encoding.name !== 'block', encoding.avoidsClashes);
  }

  randomise(): void {
    const { size, groupStarts, cells } = this.encoding;
    const digits = this.encoding.digits.slice();
    for (let group = 1; group < groupStarts.length; group++)
      this.rng.shuffle(digits, groupStarts[group - 1], groupStarts[group]);
    for (let position = 0; position < size; position++) swapGrid[cells[position]] = digits[position];
    kernel.recountBoard();
    this.penalty = kernel.boardPenalty();
  }

  /** Sets the chance that a swap is let through, given how it would change the duplicate excess. */
  setChances(chanceFor: (change: number) => number): void {
    for (let change = -MAX_CHANGE; change <= MAX_CHANGE; change++)
      hazards[change + MAX_CHANGE] = -Math.log1p(-chanceFor(change));
  }

  /**
   * Tries swaps until one is let through, and returns how many that took, or `most + 1` if none of `most` was.
   * There is no draw for each: their hazards run down one exponential clock, which comes to the same.
   */
  trySwaps(most: number): number {
    return kernel.trySwaps(-Math.log(1 - this.rng.unit()), most);
  }

  /** Makes the swap last tried. Making it again undoes it. */
  swap(): void {
    this.penalty = kernel.applySwap(kernel.lastTried());
  }
}
