import { z } from 'zod';
import { REDRAWS } from '../kernel/layout.ts';
import { defineAlgorithm, type Search, type SearchContext } from '../search/algorithm.ts';
import { orderCrossover } from '../search/order-crossover.ts';
import { costOf, offsetOf, tokens } from '../search/population.ts';
import { listSwaps } from '../search/swaps.ts';

const parameters = z.strictObject({
  tournamentSize: z.int().min(1).max(20).default(3).describe('Members drawn for each choice of a parent.'),
  crossoverRate: z.number().min(0).max(1).default(1).describe('The chance that a child has two parents.'),
  mutationRate: z.number().min(0).max(10).default(1).describe('The mean number of swaps in a child.'),
});

class GeneticAlgorithm implements Search {
  private readonly context: SearchContext;
  private readonly params: z.output<typeof parameters>;
  private readonly swaps: Uint16Array;

  constructor(context: SearchContext, params: z.output<typeof parameters>) {
    this.context = context;
    this.params = params;
    this.swaps = listSwaps(context.encoding);
  }

  start(): void {
    const { population, evaluator } = this.context;
    population.randomiseOffspring();
    if (!evaluator.scoreOffspring(population)) return;
    population.keepOffspring();
    population.rankParents();
  }

  step(): void {
    const { population, evaluator } = this.context;
    for (let child = population.size; child < 2 * population.size; child++) this.breed(child);
    if (evaluator.scoreOffspring(population)) population.keepBest();
  }

  private breed(child: number): void {
    const { population, encoding, rng } = this.context;
    const donor = this.tournament();
    population.copy(donor, child);
    if (rng.unit() < this.params.crossoverRate) {
      const keeper = this.tournament();
      const a = rng.below(encoding.size);
      const b = rng.below(encoding.size);
      orderCrossover(
        encoding,
        tokens,
        offsetOf(keeper),
        offsetOf(donor),
        offsetOf(child),
        Math.min(a, b),
        Math.max(a, b) + 1,
      );
    }
    for (let swaps = Math.floor(this.params.mutationRate + rng.unit()); swaps > 0; swaps--)
      this.mutate(offsetOf(child));
  }

  private tournament(): number {
    const { population, rng } = this.context;
    let winner = rng.below(population.size);
    for (let round = 1; round < this.params.tournamentSize; round++) {
      const rival = rng.below(population.size);
      // Without a branch, which would be mispredicted half the time.
      winner ^= (winner ^ rival) & ((costOf(rival) - costOf(winner)) >> 31);
    }
    return winner;
  }

  private mutate(offset: number): void {
    const { encoding, rng } = this.context;
    const { digits, starts, allowed } = encoding;
    for (let redraws = REDRAWS; ; redraws--) {
      const pair = this.swaps[rng.below(this.swaps.length)];
      const first = pair & 255;
      const second = pair >> 8;
      const a = tokens[offset + first];
      const b = tokens[offset + second];
      const fits =
        (allowed[first] >> digits[starts[first] + b]) & (allowed[second] >> digits[starts[first] + a]) & 1;
      if (fits === 0 && redraws > 0) continue;
      tokens[offset + first] = b;
      tokens[offset + second] = a;
      return;
    }
  }
}

export default defineAlgorithm({
  description:
    'Elitist genetic algorithm: tournaments, order crossover and swap mutation. With several objectives it is NSGA-II.',
  reference: 'Davis, 1985; Deb, Pratap, Agarwal & Meyarivan, 2002',
  usesPopulation: true,
  parameters,
  patience: 160,
  tuning: {
    tournamentSize: [1, 2, 3, 5, 8],
    crossoverRate: [0.1, 0.3, 0.5, 0.7, 0.9, 1],
    mutationRate: [0.5, 0.75, 1, 1.25, 1.5, 2],
    patience: [0, 10, 20, 40, 80, 160],
  },
  create: (context, params) => new GeneticAlgorithm(context, params),
});
