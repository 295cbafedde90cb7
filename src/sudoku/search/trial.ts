import { Rng } from '../../random/rng.ts';
import { type AlgorithmName, algorithmNamed } from '../algorithms/registry.ts';
import { certifies } from '../certificate.ts';
import { decode, type Encoding, type EncodingName, encode, type PreprocessName } from '../encoding.ts';
import { formatGrid, type Grid } from '../grid.ts';
import { MEMBER_BYTES } from '../kernel/layout.ts';
import { componentsOf, type ObjectiveName } from '../objectives.ts';
import type { Params } from './algorithm.ts';
import { Evaluator } from './evaluator.ts';
import { archiveBytes, kernel, loadProblem, seedKernel, vectorAt } from './kernel.ts';
import { Population } from './population.ts';
import type { Trace } from './trace.ts';

export interface TrialSettings {
  algorithm: AlgorithmName;
  /** Complete: see `resolveParams`. */
  params: Params;
  encoding: EncodingName;
  objective: ObjectiveName;
  preprocess: PreprocessName;
  populationSize: number;
  budget: number;
  seed: number;
}

export interface Front {
  archive: { grid: string; objectives: number[] }[];
  nonDominatedShare: number | null;
}

export interface TrialResult {
  solved: boolean;
  evaluations: number;
  grid: string;
  penalty: number;
  trace: Trace;
  /** Null for a single objective. */
  front: Front | null;
}

/**
 * One run of one algorithm on one puzzle: a pure function of its first three arguments. Between
 * steps it tells `carryOn` how many evaluations it has used, and gives up if that says no.
 */
export function runTrial(
  puzzle: Grid,
  settings: TrialSettings,
  run: number,
  carryOn: (evaluations: number) => boolean,
): TrialResult | undefined {
  const { objective, populationSize, params } = settings;
  const encoding = encode(puzzle, settings.encoding, settings.preprocess);
  const dimensions = componentsOf(objective, encoding.name).length;
  if (encoding.size === 0) return filledAlready(puzzle, encoding.clues, dimensions);

  const rng = new Rng(settings.seed, run);
  loadProblem(encoding, objective, 2 * populationSize);
  seedKernel(rng);
  const population = new Population(encoding, populationSize, dimensions);
  const evaluator = new Evaluator(encoding, settings.budget, dimensions > 1 ? Number(params.archiveSize) : 0);
  const search = algorithmNamed(settings.algorithm).create(
    { encoding, objective, population, evaluator, rng },
    params,
  );
  const restartAfter = Number(params.restartAfter) || Number.POSITIVE_INFINITY;

  search.start();
  while (!evaluator.done) {
    if (!carryOn(evaluator.used)) return undefined;
    search.step();
    if (evaluator.stalledFor >= restartAfter && !evaluator.done) {
      evaluator.noteRestart();
      search.start();
    }
  }
  const { bestGrid, trace, used } = evaluator;
  return {
    solved: certifies(puzzle, bestGrid),
    evaluations: used,
    grid: formatGrid(bestGrid),
    penalty: trace[trace.length - 1][1],
    trace,
    front:
      dimensions > 1
        ? { archive: readArchive(encoding, dimensions), nonDominatedShare: population.nonDominatedShare() }
        : null,
  };
}

function filledAlready(puzzle: Grid, filled: Grid, dimensions: number): TrialResult {
  const grid = formatGrid(filled);
  const archive = [{ grid, objectives: new Array<number>(dimensions).fill(0) }];
  const front = dimensions > 1 ? { archive, nonDominatedShare: null } : null;
  return { solved: certifies(puzzle, filled), evaluations: 0, grid, penalty: 0, trace: [[0, 0]], front };
}

function readArchive(encoding: Encoding, dimensions: number): Front['archive'] {
  const grid = encoding.clues.slice();
  return Array.from({ length: kernel.archiveSize() }, (_, i) => {
    decode(encoding, archiveBytes, i * MEMBER_BYTES, grid);
    return { grid: formatGrid(grid), objectives: vectorAt(archiveBytes, i * MEMBER_BYTES, dimensions) };
  });
}
