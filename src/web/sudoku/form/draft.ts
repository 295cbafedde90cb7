import type { Catalogue } from '../../../contracts/catalogue.ts';
import type { ResolvedRequest } from '../../../contracts/experiment-request.ts';
import { typedNumber } from '../../format.ts';

export const KEPT_DRAFT = 'experiment';

/** Empty text stands for the default, and is not sent. */
export interface AlgorithmDraft {
  name: string;
  label: string;
  objective: string;
  encoding: string;
  params: Record<string, string | boolean>;
}

export interface SetDraft {
  id: string;
  sample: string;
  minRating: string;
  maxRating: string;
}

export interface Draft {
  name: string;
  grid: string;
  /** Null until the user ticks or unticks one. */
  fixtures: string[] | null;
  puzzleSet: SetDraft;
  algorithms: AlgorithmDraft[];
  preprocess: string;
  populationSize: string;
  budget: string;
  runs: string;
  seed: string;
}

export const NO_SET: SetDraft = { id: '', sample: '', minRating: '', maxRating: '' };

export function algorithmDraft(name: string, { defaults }: Catalogue): AlgorithmDraft {
  return { name, label: '', objective: defaults.objective, encoding: defaults.encoding, params: {} };
}

export function firstDraft(catalogue: Catalogue): Draft {
  const { defaults } = catalogue;
  return {
    name: '',
    grid: '',
    fixtures: null,
    puzzleSet: NO_SET,
    algorithms: defaults.algorithms.map((name) => algorithmDraft(name, catalogue)),
    preprocess: defaults.preprocess,
    populationSize: '',
    budget: '',
    runs: '',
    seed: '',
  };
}

/** As in the API, the controlled fixtures stand in only until the user brings puzzles of their own. */
export function fixturesOf({ fixtures, grid, puzzleSet }: Draft, catalogue: Catalogue): string[] {
  if (fixtures) return fixtures;
  if (grid.trim() || puzzleSet.id) return [];
  return catalogue.fixtures.map(({ id }) => id).filter((id) => id.startsWith('controlled-'));
}

/** Labels must differ, so an algorithm that comes again is numbered. */
export function defaultLabel(algorithms: AlgorithmDraft[], position: number): string {
  const { name } = algorithms[position];
  const earlier = algorithms.slice(0, position).filter((other) => other.name === name).length;
  return earlier === 0 ? name : `${name} ${earlier + 1}`;
}

/** The typed grid comes first, so it is always `puzzles[0]`. */
export function requestOf(draft: Draft, catalogue: Catalogue): object {
  const { puzzleSet: set, algorithms } = draft;
  const puzzles = [...(draft.grid.trim() ? [draft.grid] : []), ...fixturesOf(draft, catalogue)];
  const { id, ...selection } = set;
  const { populationSize, budget, runs, seed } = draft;
  return {
    name: draft.name.trim() || undefined,
    puzzles: id && puzzles.length === 0 ? undefined : puzzles,
    puzzleSet: id ? { id, ...typedValues(selection) } : undefined,
    algorithms: algorithms.map((algorithm, i) => ({
      ...algorithm,
      label: algorithm.label.trim() || defaultLabel(algorithms, i),
      params: typedValues(algorithm.params),
    })),
    preprocess: draft.preprocess,
    ...typedValues({ populationSize, budget, runs, seed }),
  };
}

function typedValues(fields: Record<string, string | boolean>): object {
  return Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [
      name,
      typeof value === 'string' ? typedNumber(value) : value,
    ]),
  );
}

/** The form that repeats an experiment, or null when it has more grids than the form's one. */
export function draftOf(request: ResolvedRequest, catalogue: Catalogue): Draft | null {
  const { puzzles = [], puzzleSet: set } = request;
  if (!puzzles.every((puzzle) => typeof puzzle === 'string')) return null;
  const isFixture = (puzzle: string): boolean => catalogue.fixtures.some(({ id }) => id === puzzle);
  const grids = puzzles.filter((puzzle) => !isFixture(puzzle));
  if (grids.length > 1) return null;
  const text = (value?: string | number): string => String(value ?? '');
  return {
    name: text(request.name),
    grid: text(grids[0])
      .replaceAll('0', '.')
      .replace(/.{9}(?!$)/g, '$&\n'),
    fixtures: puzzles.filter(isFixture),
    puzzleSet: {
      id: text(set?.id),
      sample: text(set?.sample),
      minRating: text(set?.minRating),
      maxRating: text(set?.maxRating),
    },
    algorithms: request.algorithms.map((algorithm) => ({
      ...algorithm,
      label: algorithm.label === algorithm.name ? '' : algorithm.label,
      params: changedParams(algorithm, request, catalogue),
    })),
    preprocess: request.preprocess,
    populationSize: text(request.populationSize),
    budget: text(request.budget),
    runs: text(request.runs),
    seed: text(request.seed),
  };
}

function changedParams(
  { name, params }: ResolvedRequest['algorithms'][number],
  { populationSize }: ResolvedRequest,
  { algorithms, defaults }: Catalogue,
): AlgorithmDraft['params'] {
  // Some defaults follow the population, and the catalogue gives them only at its default size.
  const defaultsHold = populationSize === defaults.populationSize;
  const parameters = algorithms.find((algorithm) => algorithm.name === name)?.parameters ?? [];
  return Object.fromEntries(
    parameters
      .map((parameter) => ({ ...parameter, value: params[parameter.name] }))
      .filter(
        ({ value, ...parameter }) => value !== undefined && (!defaultsHold || value !== parameter.default),
      )
      .map(({ name, value }) => [name, typeof value === 'number' ? String(value) : value]),
  );
}
