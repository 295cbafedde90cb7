import { z } from 'zod';
import { EXCESS_WEIGHT } from '../kernel/layout.ts';
import { excessIn } from '../metrics.ts';
import { defineAlgorithm, type Search, type SearchContext } from '../search/algorithm.ts';
import { SwapBoard } from '../search/swap-board.ts';

const parameters = z
  .strictObject({
    startTemperature: z
      .number()
      .min(0.01)
      .max(100)
      .default(0.41)
      .describe('A swap that adds one duplicate passes with probability exp(−1/T).'),
    endTemperature: z
      .number()
      .min(0.01)
      .max(100)
      .default(0.36)
      .describe('On cooling below this, the board is reheated to the start.'),
    coolingRate: z
      .number()
      .min(0.5)
      .max(1)
      .default(0.98)
      .describe('The temperature is multiplied by this after each chain.'),
    chainLength: z.int().min(10).max(100_000).default(1000).describe('Swaps tried at each temperature.'),
  })
  .refine((params) => params.endTemperature <= params.startTemperature, {
    path: ['endTemperature'],
    message: 'must not be above startTemperature',
  });

/** The most, in duplicates, that the lesser terms of the penalty can fall in one swap. */
const LESSER_TERMS = 0.07;

class Annealing implements Search {
  private readonly context: SearchContext;
  private readonly params: z.output<typeof parameters>;
  private readonly board: SwapBoard;
  private readonly byPenalty: boolean;
  private temperature: number;

  constructor(context: SearchContext, params: z.output<typeof parameters>) {
    this.context = context;
    this.params = params;
    this.board = new SwapBoard(context.encoding, context.rng);
    this.byPenalty = context.objective === 'penalty';
    this.temperature = params.startTemperature;
  }

  start(): void {
    const { evaluator } = this.context;
    this.temperature = this.params.startTemperature;
    this.board.randomise();
    if (evaluator.take()) evaluator.offer(this.board.grid, this.board.penalty);
  }

  step(): void {
    const { evaluator } = this.context;
    const { board, params } = this;
    board.setChances(this.chanceFor);
    for (let left = Math.min(params.chainLength, evaluator.remaining); left > 0 && !evaluator.done; ) {
      const tried = board.trySwaps(left);
      evaluator.take(Math.min(tried, left));
      if (tried <= left) this.move();
      left -= tried;
    }
    this.temperature *= params.coolingRate;
    if (this.temperature < params.endTemperature) this.temperature = params.startTemperature;
  }

  /** Metropolis's rule. The excess settles nearly every swap, so under the penalty this is an upper bound, which `move` corrects. */
  private readonly chanceFor = (change: number): number =>
    change <= 0 ? 1 : Math.exp(-(change - (this.byPenalty ? LESSER_TERMS : 0)) / this.temperature);

  private move(): void {
    const { board } = this;
    const before = board.penalty;
    board.swap();
    if (this.byPenalty && board.penalty > before && !this.survives(before)) board.swap();
    else this.context.evaluator.offer(board.grid, board.penalty);
  }

  private survives(before: number): boolean {
    const { penalty } = this.board;
    const chance = Math.exp((before - penalty) / EXCESS_WEIGHT / this.temperature);
    return this.context.rng.unit() * this.chanceFor(excessIn(penalty) - excessIn(before)) < chance;
  }
}

export default defineAlgorithm({
  description:
    'Simulated annealing: swaps two blanks at a time, with incremental evaluation, geometric cooling and reheats.',
  reference: 'Lewis, 2007',
  usesPopulation: false,
  parameters,
  patience: 50_000,
  tuning: {
    startTemperature: [0.38, 0.41, 0.44, 0.48, 0.55, 0.7],
    endTemperature: [0.25, 0.3, 0.33, 0.36, 0.38],
    coolingRate: [0.95, 0.98, 0.99, 0.997, 1],
    patience: [0, 50_000, 200_000, 1_000_000],
  },
  create: (context, params) => new Annealing(context, params),
});
