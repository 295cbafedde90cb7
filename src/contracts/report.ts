import { z } from 'zod';
import { documented, NextCursor } from './common.ts';
import { EXAMPLE_REPORT } from './experiment-examples.ts';
import { Experiment, SummaryRow } from './experiments.ts';
import { Digits, Size } from './sudoku.ts';

const Quartiles = z.object({ q1: z.number(), median: z.number(), q3: z.number() });

function archiveMean(what: string): z.ZodNullable<z.ZodNumber> {
  return z.number().nullable().describe(`${what}, averaged over the runs; null for a single objective.`);
}

const Measures = SummaryRow.extend({
  solutionRateInterval: z.object({ low: z.number(), high: z.number() }).describe("Wilson's 95% interval."),
  evaluationsToSolution: Quartiles.nullable().describe('Of the solved runs.'),
  ertInterval: z
    .object({ low: z.number().nullable(), high: z.number().nullable() })
    .describe('A seeded 95% bootstrap interval. Null is unbounded.'),
  msPerSolution: z.number().nullable().describe('All time spent, per solved run.'),
  convergenceCurve: z
    .array(Quartiles.extend({ evaluations: z.int() }))
    .describe('The best penalty at each checkpoint.'),
  ecdf: z
    .array(z.object({ evaluations: z.int(), share: z.number() }))
    .describe('The share of runs solved by each checkpoint.'),
  convergence: archiveMean("The mean distance of the archive's vectors from the origin"),
  spread: archiveMean("The diagonal of the archive's bounding box"),
  archiveSize: archiveMean('The boards in the archive'),
  nonDominatedShare: archiveMean('The non-dominated share of the last whole population'),
}).meta({ id: 'Measures' });
export type Measures = z.infer<typeof Measures>;

const PairwiseTest = z
  .object({
    a: z.string(),
    b: z.string(),
    u: z.number().describe("Mann–Whitney's U for `a`."),
    p: z.number().describe('Two-sided, corrected for ties and continuity.'),
    pAdjusted: z.number().describe("By Holm's method, over this puzzle's pairs."),
    a12: z
      .number()
      .describe('The chance that a run of `a` does worse than one of `b`: below 0.5 favours `a`.'),
    better: z
      .string()
      .nullable()
      .describe('The better label, if the two are `comparable` and `pAdjusted` is below 0.05.'),
    comparable: z
      .boolean()
      .describe('False when just one of the two propagates, so that their evaluations differ in kind.'),
  })
  .meta({ id: 'PairwiseTest' });
export type PairwiseTest = z.infer<typeof PairwiseTest>;

const FriedmanTest = z.object({
  puzzles: z.int().describe('The pooled ones.'),
  statistic: z.number(),
  p: z.number(),
  meanRanks: z.array(z.object({ algorithm: z.string(), meanRank: z.number().describe('1 is best.') })),
  comparable: z
    .boolean()
    .describe(
      'False when some algorithms propagate and others do not. The ranks then set evaluations of different kinds against each other, and name no winner.',
    ),
});

export const Report = documented(
  Experiment.pick({ id: true, status: true, progress: true, engineVersion: true }).extend({
    overall: z
      .object({
        pooled: z
          .object({
            runs: z.int().describe('Of each algorithm.'),
            puzzles: z.int().describe('Those that these runs are on.'),
          })
          .describe('A run of a puzzle is pooled once every algorithm has finished it.'),
        algorithms: z.array(Measures),
        friedman: FriedmanTest.nullable().describe('Null with fewer than two pooled puzzles or algorithms.'),
      })
      .nullable()
      .describe('Over the pooled runs of all puzzles. Only the first page has it.'),
    puzzles: z.array(
      z.object({
        puzzle: z.string(),
        size: Size,
        clues: Digits,
        rating: z.number().nullable(),
        algorithms: z.array(Measures),
        pairwise: z.array(PairwiseTest),
      }),
    ),
    nextCursor: NextCursor,
  }),
  { id: 'Report', description: 'The measures of the trials finished so far.', example: EXAMPLE_REPORT },
);
export type Report = z.infer<typeof Report>;
