import { z } from 'zod';
import type { ParameterSchema, Search, SearchContext } from './algorithm.ts';
import { Histogram } from './histogram.ts';
import { costOf } from './population.ts';

export type SamplingParams = { biasRatio: number; template: boolean; cutPoints: number };

export function samplingParameters(defaults: SamplingParams): ParameterSchema<SamplingParams> {
  return z.strictObject({
    biasRatio: z
      .number()
      .gt(0)
      .max(10)
      .default(defaults.biasRatio)
      .describe('B: the bias added to each count, as a share of the mean count. Published: about 0.005.'),
    template: z
      .boolean()
      .default(defaults.template)
      .describe('Redraw only a segment of a member, instead of a whole candidate.'),
    cutPoints: z
      .int()
      .min(2)
      .max(20)
      .default(defaults.cutPoints)
      .describe('With a template, one of this many random segments of each permutation is redrawn.'),
  });
}

export const SAMPLING_TUNING = {
  biasRatio: [0.001, 0.005, 0.02, 0.05, 0.1, 0.2],
  template: [true, false],
  cutPoints: [2, 3, 4, 6, 10],
  patience: [0, 10, 20, 40, 80, 160],
};

/** Tsutsui's scheme: each member gets one child from the population's histogram, and yields only to a better one. */
export class HistogramSampling implements Search {
  private readonly context: SearchContext;
  private readonly counts: Histogram;
  private readonly bias: Histogram;
  private readonly cutPoints: number;

  constructor(context: SearchContext, params: SamplingParams, walk: 'shuffled-nodes' | 'edges') {
    this.context = context;
    this.counts = new Histogram(context.encoding, walk);
    this.bias = new Histogram(context.encoding, walk);
    // No token follows itself, so a row of edges has one entry fewer.
    const entriesInRow = (groupSize: number): number =>
      walk === 'edges' ? Math.max(1, groupSize - 1) : groupSize;
    this.bias.reset((groupSize) => (context.population.size * params.biasRatio) / entriesInRow(groupSize));
    this.cutPoints = params.template ? params.cutPoints : 0;
  }

  start(): void {
    const { population, evaluator } = this.context;
    population.randomiseOffspring();
    if (!evaluator.scoreOffspring(population)) return;
    population.keepOffspring();
    this.counts.entries.fill(0);
    for (let member = 0; member < population.size; member++) this.counts.add(member, 1);
  }

  step(): void {
    const { population, evaluator } = this.context;
    this.counts.sample(population, this.cutPoints, this.bias);
    if (!evaluator.scoreOffspring(population)) return;
    population.compareGenerations();
    for (let parent = 0, child = population.size; parent < population.size; parent++, child++) {
      if (costOf(child) >= costOf(parent)) continue;
      this.counts.add(parent, -1);
      this.counts.add(child, 1);
      population.copy(child, parent);
    }
  }
}
