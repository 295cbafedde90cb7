import { z } from 'zod';
import type { Catalogue } from '../sudoku/catalogue.ts';
import { MAX_POPULATION } from '../sudoku/kernel/layout.ts';
import { MAX_BUDGET, parametersOf } from '../sudoku/search/parameters.ts';
import type { Choice } from '../sudoku/study/entries.ts';
import { MAX_CELLS } from '../sudoku/study/vetting.ts';
import { documented, listOf, oneLine, Seed } from './common.ts';
import { Encoding, Objective, Params, Preprocess, PuzzleInput } from './sudoku.ts';

export const LIMITS = {
  puzzles: 10_000,
  cells: MAX_CELLS,
  algorithms: 64,
  trials: 1_000_000,
  budget: MAX_BUDGET,
  timeLimitMs: 86_400_000,
  populationSize: MAX_POPULATION,
};

export const DEFAULT_ALGORITHMS = ['nb-coin', 'ehbsa', 'nhbsa', 'ga-ox'];

const Label = oneLine(64).describe('Names it in results, and must be unique. The default is its name.');

function choiceOf({ algorithms }: Catalogue): z.ZodType<Choice> {
  const names = algorithms.map(({ name }) => name);
  const [first, ...others] = algorithms.map((algorithm) =>
    z.strictObject({
      name: z.literal(algorithm.name),
      label: Label.optional(),
      encoding: Encoding.optional(),
      objective: Objective.optional(),
      params: parametersOf(algorithm).optional(),
    }),
  );
  // The pipe makes an object fail as the wrong type, which tells the error message that the other branch was meant.
  const byName = z.string().meta({ enum: names }).pipe(z.enum(names));
  return z
    .union([byName, z.discriminatedUnion('name', [first, ...others])], {
      error: 'must be the name of an algorithm, or an object with its name',
    })
    .describe('A name, or an object that also sets a label, overrides or parameters.');
}

const PuzzleSelection = z
  .strictObject({
    id: z.string(),
    sample: z
      .int()
      .min(1)
      .max(LIMITS.puzzles)
      .optional()
      .describe("Take this many at random, by the experiment's seed."),
    minRating: z.number().optional(),
    maxRating: z.number().optional(),
  })
  .describe('Puzzles from an uploaded set. They follow any in `puzzles`.');

const Name = oneLine(200).describe('Helps you find the experiment again.');

export const SharedSettings = z.object({
  encoding: Encoding.default('block'),
  objective: Objective.default('penalty'),
  preprocess: Preprocess.default('none'),
  populationSize: z.int().min(2).max(LIMITS.populationSize).default(100),
  budget: z
    .int()
    .min(1)
    .max(LIMITS.budget)
    .default(100_000)
    .describe('Evaluations per trial. With `timeLimitMs`, the default is the limit.'),
  timeLimitMs: z
    .number()
    .min(1)
    .max(LIMITS.timeLimitMs)
    .optional()
    .describe('Ends each trial after this much of its own running time.'),
  runs: z.int().min(1).max(LIMITS.trials).default(10).describe('Trials per puzzle and algorithm.'),
});

export interface ExperimentRequest extends z.output<typeof SharedSettings> {
  name?: string;
  puzzles?: z.output<typeof PuzzleInput>[];
  puzzleSet?: z.output<typeof PuzzleSelection>;
  algorithms: Choice[];
  seed?: number;
}

function withBudgetForTime(body: unknown): unknown {
  const isTimed = typeof body === 'object' && body !== null && 'timeLimitMs' in body;
  return isTimed ? { budget: LIMITS.budget, ...body } : body;
}

export function experimentRequestOf(catalogue: Catalogue): z.ZodType<ExperimentRequest> {
  const fields = z.strictObject({
    name: Name.optional(),
    puzzles: listOf(PuzzleInput, 1, LIMITS.puzzles)
      .optional()
      .describe('Without this or `puzzleSet`, the three controlled fixtures.'),
    puzzleSet: PuzzleSelection.optional(),
    algorithms: listOf(choiceOf(catalogue), 1, LIMITS.algorithms).default(DEFAULT_ALGORITHMS),
    ...SharedSettings.shape,
    seed: Seed.optional().describe('Drawn when absent.'),
  });
  return documented(z.preprocess(withBudgetForTime, fields), {
    id: 'ExperimentRequest',
    description: 'What to compare. Every field is optional.',
    example: {
      puzzles: ['controlled-42'],
      algorithms: ['nb-coin', { name: 'nhbsa', label: 'nhbsa-6d', objective: 'bands-stacks' }],
      seed: 1,
    },
  });
}

export const ResolvedRequest = z
  .object({
    name: Name.optional(),
    puzzles: z.array(z.string()).optional(),
    puzzleSet: PuzzleSelection.optional(),
    algorithms: z.array(
      z.object({
        name: z.string(),
        label: z.string(),
        encoding: Encoding,
        objective: Objective,
        params: Params.describe('A default that differs between the puzzles is left out.'),
      }),
    ),
    ...SharedSettings.shape,
    seed: Seed,
  })
  .meta({
    id: 'ResolvedRequest',
    description: 'The request with every default filled in. Posting it repeats the experiment.',
  });
export type ResolvedRequest = z.output<typeof ResolvedRequest>;

export const SubmitHeaders = z.looseObject({
  'idempotency-key': z
    .string()
    .min(1)
    .max(255)
    .optional()
    .describe('Sent again with the same body, it returns the first experiment instead of starting another.'),
});
