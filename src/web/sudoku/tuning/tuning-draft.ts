import type { Catalogue } from '../../../contracts/catalogue.ts';
import type { Tuning } from '../../../contracts/tunings.ts';
import { typedNumber } from '../../format.ts';
import {
  type AlgorithmDraft,
  algorithmDraft,
  entryOf,
  optionsOf,
  typedValues,
  type Variable,
  variablesOf,
} from '../form/algorithm-draft.ts';
import { entryDraftOf, sharedDraftOf } from '../form/copy.ts';
import { type Draft, EMPTY_DRAFT, firstDraft, type SharedDraft, sharedRequest } from '../form/draft.ts';
import { textOf, typedNumbers } from '../form/typed.ts';

export const KEPT_TUNING = 'tuning';

type Range = Tuning['request']['space'][string];

export interface TuningDraft extends SharedDraft {
  /** Its `sweep` is the space to search. When that is empty, the algorithm's own is used. */
  algorithm: AlgorithmDraft;
  trials: string;
  holdOut: string;
}

export function firstTuningDraft(catalogue: Catalogue): TuningDraft {
  const algorithm = algorithmDraft(catalogue.defaults.algorithms[0], catalogue);
  return { ...EMPTY_DRAFT, fixtures: [], algorithm, trials: '', holdOut: '' };
}

export function tunablesOf(name: string, catalogue: Catalogue): Variable[] {
  return variablesOf(name, catalogue).filter(
    (each) => !['objective', 'encoding', 'preprocess'].includes(each.name),
  );
}

export function tuningRequestOf(draft: TuningDraft, catalogue: Catalogue): object {
  const { algorithm, trials, holdOut } = draft;
  const space = tunablesOf(algorithm.name, catalogue)
    .filter(({ name }) => name in algorithm.sweep)
    .map((variable) => [variable.name, typedRange(algorithm.sweep[variable.name], variable)]);
  return {
    ...sharedRequest(draft, catalogue),
    algorithm: entryOf(algorithm, algorithm.sweep, catalogue),
    space: space.length > 0 ? Object.fromEntries(space) : undefined,
    ...typedNumbers({ trials, holdOut }),
  };
}

function typedRange(text: string, variable: Variable): object {
  const [, min, max, log] = /^\s*(\S+)\s+to\s+(\S+?),?(\s+log)?\s*$/.exec(text) ?? [];
  if (!min || optionsOf(variable)) return { values: typedValues(text, `space.${variable.name}`, variable) };
  return { min: typedNumber(min), max: typedNumber(max), log: Boolean(log) };
}

/** As `typedRange` reads it. */
export function rangeInWords(range: Range): string {
  return 'values' in range
    ? range.values.join(', ')
    : `${range.min} to ${range.max}${range.log ? ' log' : ''}`;
}

/** The algorithm that was given, with the tuning's shared settings where it has none of its own. */
function givenEntry({ request }: Tuning, catalogue: Catalogue): AlgorithmDraft {
  const { algorithm, objective, encoding, populationSize, preprocess } = request;
  const { defaults } = catalogue;
  const entry = {
    objective,
    encoding,
    populationSize: populationSize === defaults.populationSize ? undefined : populationSize,
    preprocess: preprocess === defaults.preprocess ? undefined : preprocess,
    params: {},
    ...(typeof algorithm === 'string' ? { name: algorithm } : algorithm),
  };
  return entryDraftOf(entry, catalogue);
}

export function tuningCopyOf(tuning: Tuning, catalogue: Catalogue): TuningDraft {
  const { space, trials, holdOut } = tuning.request;
  const sweep = Object.fromEntries(Object.entries(space).map(([name, range]) => [name, rangeInWords(range)]));
  return {
    ...sharedDraftOf(tuning.request, catalogue),
    algorithm: { ...givenEntry(tuning, catalogue), sweep },
    trials: textOf(trials),
    holdOut: textOf(holdOut),
  };
}

/** An experiment that sets the tuned algorithm beside the untuned. Its puzzles are left to the user. */
export function comparisonOf(tuning: Tuning, best: NonNullable<Tuning['best']>, catalogue: Catalogue): Draft {
  const given = givenEntry(tuning, catalogue);
  const { budget, timeLimit } = sharedDraftOf(tuning.request, catalogue);
  const own = entryDraftOf(best, catalogue);
  const tuned = {
    ...own,
    populationSize: own.populationSize || given.populationSize,
    preprocess: own.preprocess || given.preprocess,
  };
  const algorithms = [
    { ...given, label: `${given.name} untuned`, labelIsCopied: true },
    { ...tuned, label: `${given.name} tuned`, labelIsCopied: true },
  ];
  return { ...firstDraft(catalogue), budget, timeLimit, algorithms };
}
