import type { z } from 'zod';
import type { Rng } from '../../random/rng.ts';
import type { Encoding } from '../encoding.ts';
import type { ObjectiveName } from '../objectives.ts';
import type { Evaluator } from './evaluator.ts';
import type { Population } from './population.ts';

/** Everything that a trial lends its algorithm. */
export interface SearchContext {
  encoding: Encoding;
  objective: ObjectiveName;
  population: Population;
  evaluator: Evaluator;
  /** The only source of randomness. */
  rng: Rng;
}

export interface Search {
  /** Forgets all that was learnt and begins anew. It is called first, and at each restart. */
  start(): void;
  /** Uses at least one evaluation and returns within milliseconds, such as after one generation. */
  step(): void;
}

export type Params = Record<string, number | boolean>;

export type ParameterSchema<Own> = z.ZodObject<{ [Name in keyof Own]: z.ZodType<Own[Name]> }>;

export interface Algorithm<Own extends Params = Params> {
  description: string;
  /** Where it was published. */
  reference: string | null;
  /** Whether it keeps a population. Only those can rank by several objectives. */
  usesPopulation: boolean;
  /** Whether it deduces digits, so that its evaluations are not comparable with those of the others. */
  propagating?: boolean;
  /** Every parameter has a default and a description. `restartAfter` and `archiveSize` are added to them. */
  parameters: ParameterSchema<Own>;
  /** The default `restartAfter`, in generations if it has a population, or else in evaluations. 0 is never. */
  patience: number;
  /** The values that `npm run tune` chooses from, for parameters and for `patience`. */
  tuning: Record<string, (number | boolean)[]>;
  /** Allocates all that the search will need. */
  create(context: SearchContext, params: Own): Search;
}

/** Infers the type of `create`'s parameters from their schema. */
export function defineAlgorithm<Own extends Params>(algorithm: Algorithm<Own>): Algorithm<Own> {
  return algorithm;
}
