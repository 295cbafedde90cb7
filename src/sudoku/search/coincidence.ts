import { z } from 'zod';
import type { ParameterSchema, Search, SearchContext } from './algorithm.ts';
import { Histogram, type Walk } from './histogram.ts';
import type { Breeder } from './population.ts';

// A type, not an interface, so that it counts as `Params`.
export type CoincidenceParams = {
  learningRate: number;
  rewardShare: number;
  punishmentShare: number;
  floor: number;
};

export function coincidenceParameters(defaults: CoincidenceParams): ParameterSchema<CoincidenceParams> {
  return z.strictObject({
    learningRate: z
      .number()
      .gt(0)
      .max(10)
      .default(defaults.learningRate)
      .describe('The step k. Published: 0.05.'),
    rewardShare: z
      .number()
      .gt(0)
      .max(0.5)
      .default(defaults.rewardShare)
      .describe('The best share of a generation, which is rewarded. Published: 0.25.'),
    punishmentShare: z
      .number()
      .min(0)
      .max(0.5)
      .default(defaults.punishmentShare)
      .describe('The worst share of a generation, which is punished. Published: 0.25.'),
    floor: z
      .number()
      .gt(0)
      .max(1)
      .default(defaults.floor)
      .describe('The least that an entry can fall to, as a share of its first value.'),
  });
}

export const COINCIDENCE_TUNING = {
  learningRate: [0.01, 0.02, 0.035, 0.05, 0.08, 0.12, 0.2, 0.35],
  rewardShare: [0.05, 0.1, 0.15, 0.25, 0.35, 0.5],
  punishmentShare: [0.05, 0.1, 0.15, 0.25, 0.35, 0.5],
  floor: [0.003, 0.01, 0.03, 0.1, 0.2, 0.4],
  restartAfter: [0, 1000, 2000, 4000, 8000, 16_000],
};

/** The coincidence algorithm: sample a generation, reward what its best members share, punish what its worst do. */
export class Coincidence implements Search {
  private readonly context: SearchContext;
  private readonly params: CoincidenceParams;
  private readonly model: Histogram;
  /** r − p for each entry. */
  private readonly balance: Histogram;
  private readonly sampler: Breeder;
  private readonly rewarded: number;
  private readonly punished: number;

  constructor(context: SearchContext, params: CoincidenceParams, walk: Walk) {
    this.context = context;
    this.params = params;
    this.model = new Histogram(context, walk);
    this.balance = new Histogram(context, walk);
    this.sampler = this.model.sampler();
    const cohort = (share: number): number =>
      share && Math.max(1, Math.floor(share * context.population.size + 1e-9));
    this.rewarded = cohort(params.rewardShare);
    this.punished = cohort(params.punishmentShare);
  }

  start(): void {
    this.model.level();
  }

  step(): void {
    const { population, evaluator } = this.context;
    if (!evaluator.scoreOffspring(population, this.sampler)) return;
    population.keepOffspring();
    const ranked = population.rankParents();
    this.balance.entries.fill(0);
    for (let i = 0; i < this.rewarded; i++) this.balance.add(ranked[i], 1);
    for (let i = 1; i <= this.punished; i++) this.balance.add(ranked[population.size - i], -1);
    this.learn();
  }

  /** H += (k/n)(r − p) + (k/n²)(Σp − Σr). Each member marks one entry of each row, so the sums are the cohorts' sizes. */
  private learn(): void {
    const { positions, width, starts, ends } = this.context.encoding;
    const model = this.model.entries;
    const balance = this.balance.entries;
    for (let position = 0; position < positions; position++) {
      const n = ends[position] - starts[position];
      const rate = this.params.learningRate / n;
      const drift = (rate * (this.punished - this.rewarded)) / n;
      const floor = this.params.floor / n;
      for (let i = position * width, end = i + n; i < end; i++) {
        model[i] = Math.max(floor, model[i] + rate * balance[i] + drift);
      }
    }
  }
}
