import { friedman, holm, mannWhitney } from '../../statistics/significance.ts';
import { type Contender, type Design, isPropagating } from './design.ts';

export const SIGNIFICANCE_LEVEL = 0.05;

/** Above any number of evaluations and any ERT, and small enough to add a penalty to exactly. */
const UNSOLVED = 2 ** 50;

/** What comparisons need of one algorithm's runs, a column for each field. */
export interface Outcomes {
  /** 0 or 1. */
  solved: number[];
  evaluations: number[];
  penalty: number[];
}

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
  comparable: boolean;
}

/** An evaluation that deduces digits is another unit than one that scores a board. */
function areComparable(algorithms: Contender[]): boolean {
  return new Set(algorithms.map(isPropagating)).size === 1;
}

/** Every pair of algorithms that has runs on one puzzle. Solved runs rank by evaluations, then the rest by penalty. */
export function pairwiseTests({ algorithms }: Design, outcomes: Outcomes[]): PairwiseTest[] {
  const samples = outcomes.map(({ solved, evaluations, penalty }) =>
    new Float64Array(evaluations.map((spent, run) => (solved[run] ? spent : UNSOLVED + penalty[run]))).sort(),
  );
  const entrants = [...algorithms.keys()].filter((i) => samples[i].length > 0);
  const tests = entrants.flatMap((i) =>
    entrants
      .filter((j) => j > i)
      .map((j) => ({ a: algorithms[i], b: algorithms[j], ...mannWhitney(samples[i], samples[j]) })),
  );
  const adjusted = holm(tests.map(({ p }) => p));
  return tests.map(({ a, b, u, p, a12 }, i) => {
    const comparable = areComparable([a, b]);
    const better = comparable && adjusted[i] < SIGNIFICANCE_LEVEL ? (a12 < 0.5 ? a : b).label : null;
    return { a: a.label, b: b.label, u, p, pAdjusted: adjusted[i], a12, better, comparable };
  });
}

/** The result of runs `first … end−1`, lower being better: their ERT, or after all ERTs their mean final penalty. */
export function standing(outcomes: Outcomes, [first, end]: [number, number]): number {
  const total = (field: keyof Outcomes): number =>
    outcomes[field].slice(first, end).reduce((sum, value) => sum + value, 0);
  // Multiplying keeps the fraction of a mean penalty, which adding would round away.
  return total('solved') > 0
    ? total('evaluations') / total('solved')
    : UNSOLVED * (total('penalty') / (end - first));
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
    comparable: areComparable(algorithms),
  };
}
