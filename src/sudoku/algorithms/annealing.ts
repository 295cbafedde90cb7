import { z } from 'zod';
import { EXCESS_WEIGHT } from '../kernel/layout.ts';
import { defineAlgorithm, type Search, type SearchContext } from '../search/algorithm.ts';
import { SwapBoard } from '../search/swap-board.ts';
import { REDRAWS, swapFits } from '../search/swaps.ts';

const parameters = z
  .strictObject({
    startTemperature: z
      .number()
      .min(0.01)
      .max(100)
      .default(0.45)
      .describe('A swap that adds one duplicate passes with probability exp(−1/T).'),
    endTemperature: z
      .number()
      .min(0.01)
      .max(100)
      .default(0.3)
      .describe('On cooling below this, the board is reheated to the start.'),
    coolingRate: z
      .number()
      .min(0.5)
      .max(1)
      .default(0.99)
      .describe('The temperature is multiplied by this after each chain.'),
    chainLength: z.int().min(10).max(100_000).default(1000).describe('Swaps tried at each temperature.'),
  })
  .refine((params) => params.endTemperature <= params.startTemperature, {
    path: ['endTemperature'],
    message: 'must not be above startTemperature',
  });

/** A swap touches at most six groups. */
const MAX_CHANGE = 6;
/** The most, in duplicates, that the lesser terms of the penalty can fall in one swap. */
const LESSER_TERMS = 0.07;
const DRAWS = 2 ** 30;

class Annealing implements Search {
  private readonly context: SearchContext;
  private readonly params: z.output<typeof parameters>;
  private readonly board: SwapBoard;
  private readonly byPenalty: boolean;
  /** By change in excess, from −MAX_CHANGE: a draw at or above this rejects the swap. */
  private readonly cutoffs = new Int32Array(2 * MAX_CHANGE + 1);
  private temperature: number;
  private lastSwap = 0;

  constructor(context: SearchContext, params: z.output<typeof parameters>) {
    this.context = context;
    this.params = params;
    this.board = new SwapBoard(context.encoding, context.rng);
    this.byPenalty = context.objective === 'penalty';
    this.temperature = params.startTemperature;
  }

  start(): void {
    const { evaluator, encoding, rng } = this.context;
    const { board } = this;
    this.temperature = this.params.startTemperature;
    const digits = encoding.digits.slice();
    for (let group = 1; group < encoding.groupStarts.length; group++) {
      rng.shuffle(digits, encoding.groupStarts[group - 1], encoding.groupStarts[group]);
    }
    for (let position = 0; position < encoding.size; position++)
      board.grid[encoding.cells[position]] = digits[position];
    board.recount();
    if (evaluator.take()) evaluator.offer(board.grid, board.penalty);
  }

  step(): void {
    const slack = this.byPenalty ? LESSER_TERMS : 0;
    for (let change = -MAX_CHANGE; change <= MAX_CHANGE; change++) {
      this.cutoffs[change + MAX_CHANGE] = change <= 0 ? DRAWS : this.cutoff(change - slack);
    }
    this.runChain();
    this.temperature *= this.params.coolingRate;
    if (this.temperature < this.params.endTemperature) this.temperature = this.params.startTemperature;
  }

  private cutoff(rise: number): number {
    return Math.ceil(DRAWS * Math.exp(-rise / this.temperature));
  }

  /** Swaps are tried in a fixed shuffled cycle, which mixes faster than drawing them, and costs less. */
  private runChain(): void {
    const { evaluator, rng } = this.context;
    const { avoidsClashes } = this.context.encoding;
    const { board, cutoffs } = this;
    const swaps = board.pairs.length;
    let swap = this.lastSwap;
    for (let left = this.params.chainLength; left > 0 && evaluator.take(); left--) {
      if (++swap === swaps) swap = 0;
      if (avoidsClashes) swap = this.skipClashes(swap);
      const draw = rng.int32() >>> 2;
      if (draw < cutoffs[board.excessChange(swap) + MAX_CHANGE]) this.move(swap, draw);
    }
    this.lastSwap = swap;
  }

  private move(swap: number, draw: number): void {
    const { board } = this;
    const before = this.byPenalty ? board.penalty : 0;
    board.apply(swap);
    const rise = this.byPenalty ? board.penalty - before : 0;
    // The excess settles nearly every case; only here is the whole penalty known.
    if (rise > 0 && draw >= this.cutoff(rise / EXCESS_WEIGHT)) board.apply(swap);
    else if (this.context.evaluator.wants(board.excess))
      this.context.evaluator.offer(board.grid, board.penalty);
  }

  private skipClashes(from: number): number {
    const { encoding } = this.context;
    const { pairs, grid } = this.board;
    let swap = from;
    for (let redraws = REDRAWS; redraws > 0; redraws--) {
      const first = pairs[swap] & 255;
      const second = pairs[swap] >> 8;
      if (swapFits(encoding, first, grid[encoding.cells[first]], second, grid[encoding.cells[second]])) break;
      swap = (swap + 1) % pairs.length;
    }
    return swap;
  }
}

export default defineAlgorithm({
  description:
    'Simulated annealing: swaps two blanks at a time, with incremental evaluation, geometric cooling and reheats.',
  reference: 'Lewis, 2007',
  usesPopulation: false,
  parameters,
  patience: 0,
  tuning: {
    startTemperature: [0.38, 0.41, 0.44, 0.48, 0.55, 0.7],
    endTemperature: [0.25, 0.3, 0.33, 0.36, 0.38],
    coolingRate: [0.95, 0.98, 0.99, 0.997, 1],
    patience: [0, 50_000, 200_000, 1_000_000],
  },
  create: (context, params) => new Annealing(context, params),
});
