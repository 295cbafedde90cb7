import { z } from 'zod';
import type { EncodingName } from '../encoding.ts';
import { MAX_ARCHIVE } from '../kernel/layout.ts';
import type { Params } from '../search/algorithm.ts';
import { type AlgorithmName, algorithmNamed } from './registry.ts';

export const MAX_BUDGET = 1_000_000_000;

const ARCHIVE = {
  archiveSize: z
    .int()
    .min(1)
    .max(MAX_ARCHIVE)
    .default(50)
    .describe('Boards kept in the archive, with several objectives.'),
};

/** The algorithm's own parameters, and those that the trial handles for every algorithm. */
export function parametersOf(name: AlgorithmName): z.ZodObject {
  const { usesPopulation, patience } = algorithmNamed(name);
  const parameters: z.ZodObject = algorithmNamed(name).parameters;
  const scaled =
    usesPopulation && patience > 0
      ? ` The default is ${patience} × populationSize, and nine times that under token.`
      : '';
  const restarts = z
    .int()
    .min(0)
    .max(MAX_BUDGET)
    .optional()
    .describe(`Evaluations without improvement before a restart; 0 is never.${scaled}`);
  return parameters.extend({ restartAfter: restarts, ...(usesPopulation ? ARCHIVE : {}) });
}

/** What a default can depend on. */
interface Setting {
  populationSize: number;
  encoding: EncodingName;
}

/** `patience` in evaluations. It is tuned for `block`; a population learns one permutation nine times the size that much slower. */
export function restartAfter(
  name: AlgorithmName,
  { populationSize, encoding }: Setting,
  patience = algorithmNamed(name).patience,
): number {
  return algorithmNamed(name).usesPopulation
    ? patience * populationSize * (encoding === 'token' ? 9 : 1)
    : patience;
}

/** `given` with every default filled in. */
export function resolveParams(name: AlgorithmName, setting: Setting, given: object = {}): Params {
  return parametersOf(name).parse({ restartAfter: restartAfter(name, setting), ...given }) as Params;
}
