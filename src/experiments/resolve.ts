import type { QuickPool } from '../../workers/quick-pool.ts';
import { type ExperimentRequest, LIMITS, type ResolvedRequest } from '../contracts/experiment-request.ts';
import { drawSeed } from '../random/seed.ts';
import { Refusal } from '../refusal.ts';
import type { PuzzleSets } from '../store/puzzle-sets.ts';
import { resolveParams } from '../sudoku/algorithms/parameters.ts';
import { algorithmNamed } from '../sudoku/algorithms/registry.ts';
import { CONTROLLED_IDS, fixtureGrid } from '../sudoku/fixtures.ts';
import { isScalar } from '../sudoku/objectives.ts';
import { type Contender, isPropagating, type StudyPuzzle } from '../sudoku/study/design.ts';
import { counted, grouped, quoted } from '../text/wording.ts';

export interface Resolved {
  request: ResolvedRequest;
  puzzles: StudyPuzzle[];
  warnings: string[];
}

/** Exact search takes up to a few milliseconds a puzzle. */
const MAX_LIGHT_PUZZLES = 16;

/** Fills in every default and vets the puzzles, refusing first whatever costs nothing to refuse. */
export async function resolveRequest(
  { quick, puzzleSets }: { quick: QuickPool; puzzleSets: PuzzleSets },
  owner: string,
  request: ExperimentRequest,
  signal: AbortSignal,
): Promise<Resolved> {
  const { puzzleSet, preprocess, seed = drawSeed() } = request;
  const algorithms = resolveAlgorithms(request);
  const given = request.puzzles ?? (puzzleSet ? [] : CONTROLLED_IDS);
  const fromSet = puzzleSet ? await puzzleSets.select(owner, puzzleSet, seed, LIMITS.puzzles) : [];
  const count = given.length + fromSet.length;
  refuseOversize(count, algorithms.length, request.runs);
  const weight = count > MAX_LIGHT_PUZZLES ? 'heavy' : 'light';
  const { puzzles, warnings } = await quick.run(
    'sudoku.vet',
    { given, fromSet, preprocess },
    { weight, signal },
  );
  const named = puzzles.slice(0, given.length).map(({ id, puzzle }) => (fixtureGrid(id) ? id : puzzle));
  return {
    request: { ...request, puzzles: named.length > 0 ? named : undefined, algorithms, seed },
    puzzles,
    warnings: [...warnings, ...fairnessWarnings(request, algorithms)],
  };
}

function resolveAlgorithms(request: ExperimentRequest): Contender[] {
  const labels = new Set<string>();
  return request.algorithms.map((choice, i) => {
    const own: Exclude<typeof choice, string> = typeof choice === 'string' ? { name: choice } : choice;
    const { name, label = name, encoding = request.encoding, objective = request.objective } = own;
    const path = `algorithms[${i}]`;
    if (labels.has(label)) {
      throw new Refusal(
        'malformed',
        `${path} repeats the label ${quoted(label)}; give it a label of its own`,
        `${path}.label`,
      );
    }
    labels.add(label);
    if (!isScalar(objective) && !algorithmNamed(name).usesPopulation) {
      const reason = `${name} has no population to rank by Pareto depth, so it needs a scalar objective`;
      throw new Refusal(
        'impossible',
        `${path} cannot use ${objective}: ${reason} (penalty or duplicates)`,
        `${path}.objective`,
      );
    }
    return {
      name,
      label,
      encoding,
      objective,
      params: resolveParams(name, { ...request, encoding }, own.params),
    };
  });
}

function refuseOversize(puzzles: number, algorithms: number, runs: number): void {
  if (puzzles > LIMITS.puzzles) {
    const message = `puzzles and puzzleSet add up to ${counted(puzzles, 'puzzle')}; the limit is ${grouped(LIMITS.puzzles)}`;
    throw new Refusal('impossible', message, 'puzzles');
  }
  const trials = puzzles * algorithms * runs;
  if (trials > LIMITS.trials) {
    const product = [counted(puzzles, 'puzzle'), counted(algorithms, 'algorithm'), counted(runs, 'run')].join(
      ' × ',
    );
    throw new Refusal(
      'impossible',
      `${product} make ${counted(trials, 'trial')}; the limit is ${grouped(LIMITS.trials)}`,
      'runs',
    );
  }
}

function fairnessWarnings({ budget, populationSize }: ExperimentRequest, algorithms: Contender[]): string[] {
  const warnings: string[] = [];
  const propagating = algorithms.filter(isPropagating).map(({ label }) => label);
  if (propagating.length > 0 && propagating.length < algorithms.length) {
    warnings.push(
      `Compare by time, not by evaluations, since each of its evaluations deduces many digits: ${propagating.join(', ')}.`,
    );
  }
  if (budget <= populationSize && algorithms.some(({ name }) => algorithmNamed(name).usesPopulation)) {
    warnings.push(
      'The budget ends within the first generation, so population algorithms only sample at random.',
    );
  }
  return warnings;
}
