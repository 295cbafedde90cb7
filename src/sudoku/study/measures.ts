import { Rng } from '../../random/rng.ts';
import { bootstrapCostPerSuccess, type OpenInterval } from '../../statistics/bootstrap.ts';
import { Frequencies, type Quartiles } from '../../statistics/frequencies.ts';
import { wilson } from '../../statistics/intervals.ts';
import { checkpointsUpTo } from '../search/trace.ts';
import type { Outcomes } from './comparisons.ts';
import { Curves } from './curves.ts';
import type { Design } from './design.ts';
import type { Observation } from './observation.ts';
import { addToTally, emptyTally, type SummaryRow, summarise } from './tally.ts';

export interface Measures extends SummaryRow {
  solutionRateInterval: { low: number; high: number };
  evaluationsToSolution: Quartiles | null;
  ertInterval: OpenInterval;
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

/** Measures that still lack their bootstrap interval, which is far cheaper for many at once. */
export interface Draft {
  measures: Omit<Measures, 'ertInterval'>;
  outcomes: Outcomes;
}

/** Completes tables that each have a draft for every algorithm. */
export function withIntervals({ seed }: Design, tables: Draft[][]): Measures[][] {
  const intervals = bootstrapCostPerSuccess(
    tables.flat().map(({ outcomes }) => ({ costs: outcomes.evaluations, successes: outcomes.solved })),
    () => new Rng(seed, BOOTSTRAP_STREAM),
  );
  return tables.map((drafts, table) =>
    drafts.map(({ measures }, row) => ({ ...measures, ertInterval: intervals[table * drafts.length + row] })),
  );
}

/** Gathers one algorithm's trials, of one puzzle or of many, without keeping their traces or archives. */
export class MeasureCollector {
  readonly outcomes: Outcomes = { solved: [], evaluations: [], penalty: [] };
  private readonly design: Design;
  private readonly algorithm: number;
  private readonly tally = emptyTally();
  private readonly toSolution = new Frequencies();
  private readonly curves: Curves;
  private readonly convergence = new Mean();
  private readonly spread = new Mean();
  private readonly archiveSize = new Mean();
  private readonly nonDominatedShare = new Mean();

  constructor(design: Design, algorithm: number) {
    this.design = design;
    this.algorithm = algorithm;
    this.curves = new Curves(checkpointsUpTo(design.budget));
  }

  add({ score, trace, front }: Observation): void {
    addToTally(this.tally, score);
    this.outcomes.solved.push(score.solved);
    this.outcomes.evaluations.push(score.evaluations);
    this.outcomes.penalty.push(score.penalty);
    if (score.solved) this.toSolution.add(score.evaluations);
    this.curves.add(trace, score.solved ? score.evaluations : null);
    if (!front) return;
    this.convergence.add(front.convergence);
    this.spread.add(front.spread);
    this.archiveSize.add(front.archiveSize);
    if (front.nonDominatedShare !== null) this.nonDominatedShare.add(front.nonDominatedShare);
  }

  draft(): Draft {
    const { runs, solved, runtimeMs } = this.tally;
    const points = this.curves.points();
    const measures = {
      ...summarise(this.design, this.algorithm, this.tally),
      solutionRateInterval: wilson(solved, runs),
      evaluationsToSolution: this.toSolution.quartiles(),
      msPerSolution: solved > 0 ? runtimeMs / solved : null,
      convergenceCurve: points.map(({ at, penalty }) => ({ evaluations: at, ...penalty })),
      ecdf: points.map((point) => ({ evaluations: point.at, share: point.solved / runs })),
      convergence: this.convergence.value,
      spread: this.spread.value,
      archiveSize: this.archiveSize.value,
      nonDominatedShare: this.nonDominatedShare.value,
    };
    return { measures, outcomes: this.outcomes };
  }
}
