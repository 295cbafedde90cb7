import { z } from 'zod';
import { parametersOf, resolveParams } from '../sudoku/algorithms/parameters.ts';
import { ALGORITHM_NAMES, type AlgorithmName, algorithmNamed } from '../sudoku/algorithms/registry.ts';
import { ENCODINGS, PREPROCESSING } from '../sudoku/encoding.ts';
import { FIXTURES } from '../sudoku/fixtures.ts';
import { componentsOf, OBJECTIVE_NAMES, OBJECTIVES } from '../sudoku/objectives.ts';
import { ENGINE_VERSION } from '../sudoku/search/engine-version.ts';
import { documented } from './common.ts';
import { ExperimentRequest, LIMITS } from './experiment-request.ts';
import { Algorithm, Digits, Encoding, Objective, Preprocess } from './sudoku.ts';

const Parameter = z.object({
  name: z.string(),
  type: z.enum(['integer', 'number', 'boolean']),
  description: z.string(),
  default: z.union([z.number(), z.boolean()]).describe('At the default population size and encoding.'),
  minimum: z.number().optional(),
  exclusiveMinimum: z.number().optional(),
  maximum: z.number().optional(),
});

const Shape = z.object({
  engineVersion: z.int(),
  fixtures: z.array(z.object({ id: z.string(), source: z.string(), puzzle: Digits, blanks: z.int() })),
  encodings: z.array(z.object({ name: Encoding, description: z.string() })),
  preprocess: z.array(z.object({ name: Preprocess, description: z.string() })),
  objectives: z.array(
    z.object({
      name: Objective,
      description: z.string(),
      components: z
        .object({ block: z.array(z.string()), token: z.array(z.string()) })
        .describe('Their names, under each encoding.'),
    }),
  ),
  algorithms: z.array(
    z.object({
      name: Algorithm,
      description: z.string(),
      reference: z.string().nullable(),
      multiObjective: z.boolean().describe('Whether it takes objectives with several components.'),
      propagating: z.boolean(),
      parameters: z.array(Parameter),
    }),
  ),
  defaults: z.object({
    algorithms: z.array(Algorithm),
    encoding: Encoding,
    objective: Objective,
    preprocess: Preprocess,
    populationSize: z.int(),
    budget: z.int(),
    runs: z.int(),
  }),
  limits: z.object({
    puzzles: z.int(),
    algorithms: z.int(),
    trials: z.int(),
    budget: z.int(),
    populationSize: z.int(),
  }),
});
export type Catalogue = z.infer<typeof Shape>;

const defaults = ExperimentRequest.parse({});

function describeAlgorithm(name: AlgorithmName): object {
  const { description, reference, usesPopulation, propagating = false } = algorithmNamed(name);
  const values = resolveParams(name, defaults);
  const parameters = Object.entries(z.toJSONSchema(parametersOf(name)).properties ?? {}).map(
    ([param, schema]) => ({
      ...(schema as object),
      name: param,
      default: values[param],
    }),
  );
  return { name, description, reference, multiObjective: usesPopulation, propagating, parameters };
}

function described(descriptions: Record<string, string>): object[] {
  return Object.entries(descriptions).map(([name, description]) => ({ name, description }));
}

export const CATALOGUE: Catalogue = Shape.parse({
  engineVersion: ENGINE_VERSION,
  fixtures: FIXTURES.map((fixture) => ({ ...fixture, blanks: fixture.puzzle.replace(/[^0]/g, '').length })),
  encodings: described(ENCODINGS),
  preprocess: described(PREPROCESSING),
  objectives: OBJECTIVE_NAMES.map((name) => ({
    name,
    description: OBJECTIVES[name].description,
    components: { block: componentsOf(name, 'block'), token: componentsOf(name, 'token') },
  })),
  algorithms: ALGORITHM_NAMES.map(describeAlgorithm),
  defaults,
  limits: LIMITS,
});

export const Catalogue = documented(Shape, {
  id: 'Catalogue',
  description: 'All that an experiment can be made of.',
  example: {
    ...CATALOGUE,
    fixtures: CATALOGUE.fixtures.slice(0, 1),
    objectives: CATALOGUE.objectives.slice(0, 1),
    algorithms: CATALOGUE.algorithms.slice(0, 1),
  },
});
