import { friedman, holm, mannWhitney } from '../../statistics/significance.ts';
import { type Design, isPropagating } from './design.ts';
import type { TrialScore } from './trials.ts';

export const SIGNIFICANCE_LEVEL = 0.05;

/** Above any number of evaluations and any ERT, and small enough to add a penalty to exactly. */
const UNSOLVED = 2 ** 50;

/** What comparisons need of a trial. */
export type Outcome = Pick<TrialScore, 'solved' | 'evaluations' | 'penalty'>;

export interface PairwiseTest {
  a: string;
  b: string;
  u: number;
  p: number;
  pAdjusted: number;
  a12: number;
  better: string | null;
  comparable: boolean;
}

export interface FriedmanTest {
  puzzles: number;
  statistic: number;
  p: number;
  meanRanks: { algorithm: string; meanRank: number }[];
}

/** Every pair of algorithms that has runs on one puzzle. Solved runs rank by evaluations, then the rest by penalty. */
export function pairwiseTests({ algorithms }: Design, outcomes: Outcome[][]): PairwiseTest[] {
  const samples = outcomes.map((runs) =>
    Float64Array.from(runs, (run) => (run.solved ? run.evaluations : UNSOLVED + run.penalty)).sort(),
  );
  const entrants = [...algorithms.keys()].filter((i) => samples[i].length > 0);
  const tests = entrants.flatMap((i) =>
    entrants
      .filter((j) => j > i)
      .map((j) => ({ a: algorithms[i], b: algorithms[j], ...mannWhitney(samples[i], samples[j]) })),
  );
  const adjusted = holm(tests.map(({ p }) => p));
  return tests.map(({ a, b, u, p, a12 }, i) => ({
    a: a.label,
    b: b.label,
    u,
    p,
    pAdjusted: adjusted[i],
    a12,
    better: adjusted[i] < SIGNIFICANCE_LEVEL ? (a12 < 0.5 ? a : b).label : null,
    comparable: isPropagating(a) === isPropagating(b),
  }));
}

/** An algorithm's result on one puzzle, lower being better: its ERT, or after all ERTs its mean final penalty. */
export function standing(runs: Outcome[]): number {
  const total = (field: keyof Outcome): number => runs.reduce((sum, run) => sum + run[field], 0);
  // Multiplying keeps the fraction of a mean penalty, which adding would round away.
  return total('solved') > 0
    ? total('evaluations') / total('solved')
    : UNSOLVED * (total('penalty') / runs.length);
}

/** `standings` has a row for each puzzle. */
export function friedmanTest({ algorithms }: Design, standings: number[][]): FriedmanTest | null {
  if (algorithms.length < 2 || standings.length < 2) return null;
  const { statistic, p, meanRanks } = friedman(standings);
  return {
    puzzles: standings.length,
    statistic,
    p,
    meanRanks: meanRanks.map((meanRank, i) => ({ algorithm: algorithms[i].label, meanRank })),
  };
}
