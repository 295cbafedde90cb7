import { z } from 'zod';
import { MAX_BUDGET, parametersOf } from '../sudoku/algorithms/parameters.ts';
import { ALGORITHM_NAMES, type AlgorithmName } from '../sudoku/algorithms/registry.ts';
import { MAX_POPULATION } from '../sudoku/kernel/layout.ts';
import { documented, listOf, oneLine, Seed } from './common.ts';
import { Algorithm, Encoding, Objective, Params, Preprocess, PuzzleInput } from './sudoku.ts';

export const LIMITS = {
  puzzles: 10_000,
  algorithms: 64,
  trials: 1_000_000,
  budget: MAX_BUDGET,
  populationSize: MAX_POPULATION,
};

const DEFAULT_ALGORITHMS: AlgorithmName[] = ['nb-coin', 'ehbsa', 'nhbsa', 'ga-ox'];

const Label = oneLine(64).describe('Names it in results, and must be unique. The default is its name.');

const [firstChoice, ...otherChoices] = ALGORITHM_NAMES.map((name) =>
  z.strictObject({
    name: z.literal(name),
    label: Label.optional(),
    encoding: Encoding.optional(),
    objective: Objective.optional(),
    params: parametersOf(name).optional(),
  }),
);

// The pipe makes an object fail as the wrong type, which tells the error message that the other branch was meant.
const AlgorithmChoice = z
  .union(
    [
      z.string().meta({ enum: ALGORITHM_NAMES }).pipe(Algorithm),
      z.discriminatedUnion('name', [firstChoice, ...otherChoices]),
    ],
    {
      error: 'must be the name of an algorithm, or an object with its name',
    },
  )
  .describe('A name, or an object that also sets a label, overrides or parameters.');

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

const SHARED_SETTINGS = {
  encoding: Encoding.default('block'),
  objective: Objective.default('penalty'),
  preprocess: Preprocess.default('none'),
  populationSize: z.int().min(2).max(LIMITS.populationSize).default(100),
  budget: z.int().min(1).max(LIMITS.budget).default(100_000).describe('Evaluations per trial.'),
  runs: z.int().min(1).max(LIMITS.trials).default(10).describe('Trials per puzzle and algorithm.'),
};

export const ExperimentRequest = documented(
  z.strictObject({
    name: Name.optional(),
    puzzles: listOf(PuzzleInput, 1, LIMITS.puzzles)
      .optional()
      .describe('Without this or `puzzleSet`, the three controlled fixtures.'),
    puzzleSet: PuzzleSelection.optional(),
    algorithms: listOf(AlgorithmChoice, 1, LIMITS.algorithms).default(DEFAULT_ALGORITHMS),
    ...SHARED_SETTINGS,
    seed: Seed.optional().describe('Drawn when absent.'),
  }),
  {
    id: 'ExperimentRequest',
    description: 'What to compare. Every field is optional.',
    example: {
      puzzles: ['controlled-42'],
      algorithms: ['nb-coin', { name: 'nhbsa', label: 'nhbsa-6d', objective: 'bands-stacks' }],
      seed: 1,
    },
  },
);
export type ExperimentRequest = z.output<typeof ExperimentRequest>;

export const ResolvedRequest = z
  .object({
    name: Name.optional(),
    puzzles: z.array(z.string()).optional(),
    puzzleSet: PuzzleSelection.optional(),
    algorithms: z.array(
      z.object({
        name: Algorithm,
        label: z.string(),
        encoding: Encoding,
        objective: Objective,
        params: Params,
      }),
    ),
    ...SHARED_SETTINGS,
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
