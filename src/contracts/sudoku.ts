import { z } from 'zod';
import { ALGORITHM_NAMES } from '../sudoku/algorithms/registry.ts';
import { ENCODINGS, type EncodingName, PREPROCESSING, type PreprocessName } from '../sudoku/encoding.ts';
import { FIXTURES } from '../sudoku/fixtures.ts';
import { OBJECTIVE_NAMES } from '../sudoku/objectives.ts';
import { documented, listOf } from './common.ts';

export const Algorithm = z.enum(ALGORITHM_NAMES);
export const Encoding = z.enum(Object.keys(ENCODINGS) as EncodingName[]);
export const Objective = z.enum(OBJECTIVE_NAMES);
export const Preprocess = z.enum(Object.keys(PREPROCESSING) as PreprocessName[]);
export const Params = z.record(z.string(), z.union([z.number(), z.boolean()]));

export const Digits = z.string().describe('81 digits, row by row, with 0 for a blank.');

export const PuzzleInput = z
  .union([z.string(), listOf(listOf(z.number().nullable(), 1, 9), 1, 9)], {
    error: ({ input }) =>
      input === undefined ? 'is required' : 'must be a fixture id, a grid as text, or a 9×9 array',
  })
  .describe('A fixture id, a grid as text in any common layout, or a 9×9 array with 0 or null for blanks.');

export const Metrics = z
  .object({
    penalty: z.int().describe('100000·duplicateExcess + 1000·invalidGroups + 10·squaredExcess + worstGroup.'),
    duplicateExcess: z.int().describe('Over all groups and digits, the occurrences beyond the first.'),
    invalidGroups: z.int(),
    validGroups: z.int(),
    squaredExcess: z.int(),
    worstGroup: z.int().describe('The largest excess of one row, column or box.'),
  })
  .meta({ id: 'Metrics' });

export const EXAMPLE_SOLUTION =
  '934216758678395142125847369453681927791524836286739415569473281847152693312968574';
export const SOLVED_METRICS = {
  penalty: 0,
  duplicateExcess: 0,
  invalidGroups: 0,
  validGroups: 27,
  squaredExcess: 0,
  worstGroup: 0,
};

export const EvaluateRequest = documented(z.strictObject({ grid: PuzzleInput }), {
  id: 'EvaluateRequest',
  description: 'A full grid, right or wrong.',
  example: { grid: EXAMPLE_SOLUTION },
});

function sameFor<Key extends string, Value>(keys: Key[], value: Value): Record<Key, Value> {
  return Object.fromEntries(keys.map((key) => [key, value])) as Record<Key, Value>;
}

const products = new Array<number>(9).fill(223_092_870);
const zeros = (count: number): number[] => new Array<number>(count).fill(0);

export const Evaluation = documented(
  z.object({
    solved: z.boolean().describe('Whether all 27 prime products are 223,092,870.'),
    metrics: Metrics,
    objectives: z
      .object(sameFor(OBJECTIVE_NAMES, z.array(z.int())))
      .describe('The components of each, as under the block encoding.'),
    primeProducts: z
      .object({ rows: z.array(z.int()), columns: z.array(z.int()), boxes: z.array(z.int()) })
      .describe('Digits 1–9 stand for the primes 2 … 23.'),
  }),
  {
    id: 'Evaluation',
    description: 'How wrong the grid is, by every measure.',
    example: {
      solved: true,
      metrics: SOLVED_METRICS,
      objectives: {
        penalty: [0],
        duplicates: [0],
        'row-column': zeros(2),
        'bands-stacks': zeros(6),
        'block-responsibility': zeros(9),
        'digit-conflicts': zeros(9),
        'worst-total': zeros(2),
        'invalid-severity': zeros(2),
      },
      primeProducts: { rows: products, columns: products, boxes: products },
    },
  },
);
export type Evaluation = z.infer<typeof Evaluation>;

export const SolveRequest = documented(z.strictObject({ puzzle: PuzzleInput }), {
  id: 'SolveRequest',
  description: 'A puzzle to solve exactly.',
  example: { puzzle: FIXTURES[2].puzzle },
});

export const Solution = documented(
  z.object({
    puzzle: Digits,
    solutions: z.enum(['none', 'one', 'many']),
    solution: Digits.nullable().describe('The solution, or one of many; null if there is none.'),
  }),
  {
    id: 'Solution',
    description: 'The puzzle as it was read, and what exact search found.',
    example: { puzzle: FIXTURES[2].puzzle, solutions: 'one', solution: EXAMPLE_SOLUTION },
  },
);
export type Solution = z.infer<typeof Solution>;
