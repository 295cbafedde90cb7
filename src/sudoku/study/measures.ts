import { Rng } from '../../random/rng.ts';
import { Frequencies, type Quartiles } from '../../statistics/frequencies.ts';
import { bootstrapCostPerSuccess, wilson } from '../../statistics/intervals.ts';
import type { Front } from '../search/population.ts';
import { checkpointsUpTo, type Trace } from '../search/trace.ts';
import type { Design } from './design.ts';
import { addToTally, emptyTally, type SummaryRow, summarise } from './tally.ts';
import type { TrialScore } from './trials.ts';

export interface Measures extends SummaryRow {
  solutionRateInterval: { low: number; high: number };
  evaluationsToSolution: Quartiles | null;
  ertInterval: { low: number | null; high: number | null };
  msPerSolution: number | null;
  convergenceCurve: ({ evaluations: number } & Quartiles)[];
  ecdf: { evaluations: number; share: number }[];
  convergence: number | null;
  spread: number | null;
  archiveSize: number | null;
  nonDominatedShare: number | null;
}

/** No trial has run number 0, so the bootstrap shares a stream with none. */
const BOOTSTRAP_STREAM = 0;

class Mean {
  private sum = 0;
  private count = 0;

  add(value: number): void {
    this.sum += value;
    this.count++;
  }

  get value(): number | null {
    return this.count > 0 ? this.sum / this.count : null;
  }
}

/** Gathers one algorithm's trials, of one puzzle or of all, without keeping their traces or archives. */
export class MeasureCollector {
  private readonly design: Design;
  private readonly algorithm: number;
  private readonly tally = emptyTally();
  private readonly evaluations: number[] = [];
  private readonly solved: number[] = [];
  private readonly toSolution = new Frequencies();
  private readonly checkpoints: { evaluations: number; penalties: Frequencies; solved: number }[];
  private readonly convergence = new Mean();
  private readonly spread = new Mean();
  private readonly archiveSize = new Mean();
  private readonly nonDominatedShare = new Mean();

  constructor(design: Design, algorithm: number) {
    this.design = design;
    this.algorithm = algorithm;
    this.checkpoints = checkpointsUpTo(design.budget).map((evaluations) => ({
      evaluations,
      penalties: new Frequencies(),
      solved: 0,
    }));
  }

  add(score: TrialScore, trace: Trace, front: Front | null): void {
    addToTally(this.tally, score);
    this.evaluations.push(score.evaluations);
    this.solved.push(score.solved);
    if (score.solved) this.toSolution.add(score.evaluations);
    let latest = 0;
    for (const checkpoint of this.checkpoints) {
      while (latest + 1 < trace.length && trace[latest + 1][0] <= checkpoint.evaluations) latest++;
      checkpoint.penalties.add(trace[latest][1]);
      if (score.evaluations <= checkpoint.evaluations) checkpoint.solved += score.solved;
    }
    if (front) this.addFront(front);
  }

  measures(): Measures {
    const { runs, solved, runtimeMs } = this.tally;
    return {
      ...summarise(this.design, this.algorithm, this.tally),
      solutionRateInterval: wilson(solved, runs),
      evaluationsToSolution: this.toSolution.quartiles(),
      ertInterval: bootstrapCostPerSuccess(
        this.evaluations,
        this.solved,
        new Rng(this.design.seed, BOOTSTRAP_STREAM),
      ),
      msPerSolution: solved > 0 ? runtimeMs / solved : null,
      convergenceCurve: this.checkpoints.flatMap(({ evaluations, penalties }) => {
        const quartiles = penalties.quartiles();
        return quartiles ? [{ evaluations, ...quartiles }] : [];
      }),
      ecdf:
        runs > 0
          ? this.checkpoints.map((at) => ({ evaluations: at.evaluations, share: at.solved / runs }))
          : [],
      convergence: this.convergence.value,
      spread: this.spread.value,
      archiveSize: this.archiveSize.value,
      nonDominatedShare: this.nonDominatedShare.value,
    };
  }

  private addFront({ archive, nonDominatedShare }: Front): void {
    const vectors = archive.map(({ objectives }) => objectives);
    const sides = vectors[0].map((_, k) => {
      const values = vectors.map((vector) => vector[k]);
      return Math.max(...values) - Math.min(...values);
    });
    this.convergence.add(vectors.reduce((sum, vector) => sum + Math.hypot(...vector), 0) / vectors.length);
    this.spread.add(Math.hypot(...sides));
    this.archiveSize.add(vectors.length);
    if (nonDominatedShare !== null) this.nonDominatedShare.add(nonDominatedShare);
  }
}
