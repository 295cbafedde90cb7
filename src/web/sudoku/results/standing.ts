import type { Measures, OverallTest, PairwiseTest, Report } from '../../../contracts/report.ts';
import { type By, costPerSolution } from '../measure.ts';

export type FriedmanTest = NonNullable<NonNullable<Report['overall']>['friedman']>;

/** The results on one puzzle, or on all together. */
export interface Contest {
  by: By;
  rows: Measures[];
  tests: (PairwiseTest | OverallTest)[];
  /** Only over several puzzles. */
  friedman?: FriedmanTest | null;
}

export interface Standing {
  /** Those with finished runs, best first. */
  order: Measures[];
  /** Several if they are level, and none if there is no fair comparison. */
  leaders: Measures[];
}

/** By mean rank over several puzzles. On one, by the cost of a solution, and then by the final penalty. */
export function standingIn({ by, rows, tests, friedman }: Contest): Standing {
  function scoresOf(row: Measures): number[] {
    const isBeaten = tests.some(
      ({ a, b, better }) => better !== null && better !== row.algorithm && [a, b].includes(row.algorithm),
    );
    const rank = friedman?.meanRanks.find(({ algorithm }) => algorithm === row.algorithm)?.meanRank ?? 0;
    const cost = costPerSolution(row, by) ?? Number.MAX_VALUE;
    return [Number(isBeaten), rank, cost, row.convergenceCurve.at(-1)?.median ?? 0];
  }
  const scored = rows.filter(({ runs }) => runs > 0).map((row) => ({ row, scores: scoresOf(row) }));
  const compare = (x: { scores: number[] }, y: { scores: number[] }): number =>
    x.scores.map((score, i) => score - y.scores[i]).find(Boolean) ?? 0;
  scored.sort(compare);
  const isFair = scored.length > 1 && tests.every(({ comparable }) => comparable);
  return {
    order: scored.map(({ row }) => row),
    leaders: isFair ? scored.filter((each) => compare(each, scored[0]) === 0).map(({ row }) => row) : [],
  };
}

/** Whether no outcome of these puzzles could pass the signed-rank test, once corrected for this many pairs. */
export function areTooFew(puzzles: number, pairs: number): boolean {
  return pairs * 2 ** (1 - puzzles) >= 0.05;
}
