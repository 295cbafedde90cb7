import { z } from 'zod';
import { GROUPS, type Grid } from '../grid.ts';
import { measure } from '../metrics.ts';
import { ALL_DIGITS, lowestDigit, PartialBoard } from '../propagation.ts';
import { defineAlgorithm, type Search, type SearchContext } from '../search/algorithm.ts';

const parameters = z.strictObject({
  ants: z.int().min(1).max(1000).default(10).describe('Ants between two global updates. Published: 10.'),
  q0: z
    .number()
    .min(0)
    .max(1)
    .default(0.9)
    .describe(
      'The chance of a roulette choice rather than the strongest trail, as in the authors’ program. Published: 0.9.',
    ),
  rho: z
    .number()
    .min(0)
    .max(1)
    .default(0.9)
    .describe('The weight of the best board in a global update. Published: 0.9.'),
  evaporation: z
    .number()
    .min(0)
    .max(1)
    .default(0.001)
    .describe('How fast the value of the best board fades. Published: 0.005.'),
});

const FIRST_PHEROMONE = 1 / 81;
const LOCAL_DECAY = 0.1;

class AntColony implements Search {
  private readonly context: SearchContext;
  private readonly params: z.output<typeof parameters>;
  private readonly puzzle: PartialBoard;
  private readonly ant: PartialBoard;
  /** By `cell * 10 + digit`. */
  private readonly pheromone = new Float64Array(810);
  private readonly best: Grid = new Uint8Array(81);
  private readonly completed: Grid = new Uint8Array(81);
  private bestValue = 0;

  constructor(context: SearchContext, params: z.output<typeof parameters>) {
    this.context = context;
    this.params = params;
    this.puzzle = new PartialBoard(context.encoding.clues);
    this.puzzle.fillSingles();
    this.ant = new PartialBoard(new Uint8Array(81));
  }

  start(): void {
    this.pheromone.fill(FIRST_PHEROMONE);
    this.bestValue = 0;
  }

  step(): void {
    const { evaluator } = this.context;
    const { ant, best, pheromone } = this;
    const { ants, rho, evaporation } = this.params;
    for (let i = 0; i < ants; i++) {
      if (!evaluator.take()) return;
      this.walk();
      const failed = 81 - ant.filled;
      // Whatever fills a failed cell is a duplicate.
      if (evaluator.wants(failed)) this.offerCompleted();
      if (failed > 0 && 81 / failed > this.bestValue) {
        this.bestValue = 81 / failed;
        best.set(ant.digits);
      }
    }
    for (let cell = 0; cell < 81; cell++) {
      const trail = cell * 10 + best[cell];
      pheromone[trail] += rho * (this.bestValue - pheromone[trail]);
    }
    this.bestValue *= 1 - evaporation;
  }

  /** From a random cell once round the board, choosing a digit wherever propagation has left a choice. */
  private walk(): void {
    const { ant, pheromone } = this;
    ant.copy(this.puzzle);
    for (
      let left = 81, cell = this.context.rng.below(81);
      left > 0;
      left--, cell = cell === 80 ? 0 : cell + 1
    ) {
      if (ant.options[cell] === 0) continue;
      const digit = this.choose(cell * 10, ant.options[cell]);
      pheromone[cell * 10 + digit] += LOCAL_DECAY * (FIRST_PHEROMONE - pheromone[cell * 10 + digit]);
      ant.place(cell, digit);
      ant.fillSingles();
    }
  }

  private choose(trails: number, options: number): number {
    const { pheromone } = this;
    const { rng } = this.context;
    let total = 0;
    let strongest = lowestDigit(options);
    for (let rest = options; rest !== 0; rest &= rest - 1) {
      const digit = lowestDigit(rest);
      total += pheromone[trails + digit];
      if (pheromone[trails + digit] > pheromone[trails + strongest]) strongest = digit;
    }
    if (rng.unit() >= this.params.q0) return strongest;
    let target = rng.unit() * total;
    for (let rest = options; rest !== 0; rest &= rest - 1) {
      target -= pheromone[trails + lowestDigit(rest)];
      if (target < 0) return lowestDigit(rest);
    }
    return strongest;
  }

  /** Fills failed cells with what their box lacks, so that the board has a penalty like any other. */
  private offerCompleted(): void {
    const { completed } = this;
    completed.set(this.ant.digits);
    for (let start = 18 * 9; start < GROUPS.length; start += 9) {
      let missing = ALL_DIGITS;
      for (let i = start; i < start + 9; i++) missing &= ~(1 << completed[GROUPS[i]]);
      for (let i = start; missing !== 0; i++) {
        if (completed[GROUPS[i]] !== 0) continue;
        completed[GROUPS[i]] = lowestDigit(missing);
        missing &= missing - 1;
      }
    }
    this.context.evaluator.offer(completed, measure(completed).penalty);
  }
}

export default defineAlgorithm({
  description:
    'Ant colony system with constraint propagation and best-value evaporation. One ant is one evaluation; the encoding plays no part.',
  reference: 'Lloyd & Amos, 2019',
  usesPopulation: false,
  propagating: true,
  parameters,
  patience: 100,
  tuning: {
    ants: [5, 10, 20, 40],
    q0: [0.5, 0.75, 0.9, 1],
    rho: [0.01, 0.1, 0.5, 0.9],
    evaporation: [0.001, 0.005, 0.02, 0.1],
    patience: [0, 100, 300, 1000],
  },
  create: (context, params) => new AntColony(context, params),
});
