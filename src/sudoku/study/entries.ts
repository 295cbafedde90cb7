import { Refusal } from '../../refusal.ts';
import { grouped, quoted } from '../../text/wording.ts';
import type { Catalogue } from '../catalogue.ts';
import type { EncodingName } from '../encoding.ts';
import { parseDigits, sizeOfText } from '../grid.ts';
import { isScalar, type ObjectiveName } from '../objectives.ts';
import type { Algorithm, Params } from '../search/algorithm.ts';
import { MAX_TRIAL_BYTES, trialBytes } from '../search/memory.ts';
import { resolveParams } from '../search/parameters.ts';
import type { Entry, StudyPuzzle } from './design.ts';

/** An algorithm as a request gives it. */
export type Choice = string | (Pick<Entry, 'name'> & Partial<Omit<Entry, 'params'>> & { params?: object });

interface Order {
  algorithms: Choice[];
  encoding: EncodingName;
  objective: ObjectiveName;
  populationSize: number;
}

/** Fills in each algorithm's defaults, and refuses one that cannot run. `emptiest` has a puzzle of each size. */
export function resolveEntries(catalogue: Catalogue, order: Order, emptiest: StudyPuzzle[]): Entry[] {
  const labels = new Set<string>();
  return order.algorithms.map((choice, i) => {
    const own = typeof choice === 'string' ? { name: choice } : choice;
    const { name, label = name, encoding = order.encoding, objective = order.objective } = own;
    const algorithm = catalogue.named(name);
    const path = `algorithms[${i}]`;
    if (labels.has(label)) {
      throw new Refusal(
        'malformed',
        `${path} repeats the label ${quoted(label)}; give it a label of its own`,
        `${path}.label`,
      );
    }
    labels.add(label);
    if (!isScalar(objective) && !algorithm.usesPopulation) {
      const reason = `${name} has no population to rank by Pareto depth, so it needs a scalar objective`;
      throw new Refusal(
        'impossible',
        `${path} cannot use ${objective}: ${reason} (penalty or duplicates)`,
        `${path}.objective`,
      );
    }
    const settings = { encoding, objective, populationSize: order.populationSize };
    const paramsBySize = emptiest.map((puzzle) => {
      refuseTooLarge(algorithm, puzzle, settings, path);
      const params = resolveParams(algorithm, { ...settings, size: sizeOfText(puzzle.puzzle) }, own.params);
      refuseConflict(algorithm, params, path);
      return params;
    });
    return { name, label, encoding, objective, params: commonTo(paramsBySize) };
  });
}

/** A default that differs between the sizes stays absent, and each trial then takes that of its own puzzle. */
function commonTo([first = {}, ...others]: Params[]): Params {
  return Object.fromEntries(
    Object.entries(first).filter(([param, value]) => others.every((params) => params[param] === value)),
  );
}

function refuseConflict(algorithm: Algorithm, params: Params, entryPath: string): void {
  const conflict = algorithm.conflict?.(params);
  if (!conflict) return;
  const path = `${entryPath}.params.${conflict.param}`;
  throw new Refusal('malformed', `${path} ${conflict.message}`, path);
}

function refuseTooLarge(
  algorithm: Algorithm,
  { id, puzzle }: StudyPuzzle,
  settings: Omit<Order, 'algorithms'>,
  path: string,
): void {
  const bytes = trialBytes(algorithm, parseDigits(puzzle), settings);
  if (bytes <= MAX_TRIAL_BYTES) return;
  const megabytes = (amount: number): string => `${grouped(Math.ceil(amount / 1e6))} MB`;
  const size = sizeOfText(puzzle);
  throw new Refusal(
    'impossible',
    `${path}, ${algorithm.name} under ${settings.encoding} with a population of ${grouped(settings.populationSize)}, ` +
      `would need ${megabytes(bytes)} of memory for the ${size}×${size} puzzle ${id}; the limit for a trial is ` +
      `${megabytes(MAX_TRIAL_BYTES)}. Choose a smaller populationSize, or the block encoding.`,
    path,
  );
}
