import type { QuickPool } from '../../workers/quick-pool.ts';
import type { PageQuery } from '../contracts/common.ts';
import { type ExperimentRequest, LIMITS } from '../contracts/experiment-request.ts';
import type { Experiment, ExperimentPage, ExperimentProgress, Outline } from '../contracts/experiments.ts';
import { Refusal } from '../refusal.ts';
import type { ExperimentStore, StoredExperiment } from '../store/experiments.ts';
import type { PuzzleSets } from '../store/puzzle-sets.ts';
import type { Catalogue } from '../sudoku/catalogue.ts';
import { ENGINE_VERSION } from '../sudoku/search/engine-version.ts';
import { designOf, type StudyPuzzle, totalTrials } from '../sudoku/study/design.ts';
import { emptyTally } from '../sudoku/study/tally.ts';
import type { Vetted, VettingOrder } from '../sudoku/study/vetting.ts';
import type { Plans } from './plans.ts';
import { hashOf } from './request-hash.ts';
import { type PuzzleSource, resolveRequest } from './resolve.ts';
import type { TurnQueue } from './turn-queue.ts';
import { progressOf, stateOf } from './views.ts';

interface Parts {
  catalogue: Catalogue;
  store: ExperimentStore;
  plans: Plans;
  puzzleSets: PuzzleSets;
  quick: QuickPool;
  queue: TurnQueue;
  maxActive: number;
  now: () => number;
}

/** What an owner can do with experiments. Running them is the `Runner`'s job, perhaps on another node. */
export class Experiments {
  private readonly parts: Parts;

  constructor(parts: Parts) {
    this.parts = parts;
  }

  /** The experiment is on disk when this returns. */
  async submit(
    owner: string,
    request: ExperimentRequest,
    idempotencyKey: string | null,
    signal: AbortSignal,
  ): Promise<Experiment> {
    const requestHash = idempotencyKey && (await hashOf(request));
    const row =
      (await this.parts.store.withIdempotencyKey(owner, idempotencyKey)) ??
      (await this.create({ owner, idempotencyKey, requestHash }, request, signal));
    if (row.requestHash !== requestHash) {
      throw new Refusal(
        'impossible',
        `This Idempotency-Key was used for experiment ${row.id}, with a different body.`,
        'idempotency-key',
      );
    }
    return this.describe(row);
  }

  async get(owner: string, id: string): Promise<Experiment> {
    return this.describe(await this.parts.store.get(owner, id));
  }

  async progress(owner: string, id: string): Promise<ExperimentProgress> {
    const row = await this.parts.store.get(owner, id);
    return progressOf(row, (await this.parts.plans.of(row)).design);
  }

  async list(owner: string, query: PageQuery): Promise<ExperimentPage> {
    const rows = await this.parts.store.list(owner, query);
    const items = rows
      .slice(0, query.limit)
      .map((row) => ({ ...stateOf(row), ...(JSON.parse(row.outline) as Outline) }));
    return { items, nextCursor: rows[query.limit]?.key.toString() ?? null };
  }

  async cancel(owner: string, id: string): Promise<Experiment> {
    const { store, now } = this.parts;
    await store.cancel((await store.get(owner, id)).key, now());
    const experiment = await this.get(owner, id);
    if (experiment.status !== 'cancelled') {
      throw new Refusal(
        'wrong-state',
        `The experiment has already ${experiment.status}, so there is nothing to cancel.`,
      );
    }
    return experiment;
  }

  async delete(owner: string, id: string): Promise<void> {
    const { store, now } = this.parts;
    await store.delete((await store.get(owner, id)).key, now());
  }

  private async create(
    identity: Pick<StoredExperiment, 'owner' | 'idempotencyKey' | 'requestHash'>,
    given: ExperimentRequest,
    signal: AbortSignal,
  ): Promise<StoredExperiment> {
    const { catalogue, store, queue, maxActive, now } = this.parts;
    const source = this.puzzleSource(identity.owner, signal);
    const { request, traits, puzzles, warnings } = await resolveRequest(catalogue, source, given);
    const { name = null, algorithms, runs, budget, timeLimitMs, seed } = request;
    const outline: Outline = {
      name,
      puzzles: puzzles.length,
      algorithms: algorithms.map(({ label }) => label),
      runs,
      budget,
      timeLimitMs,
      seed,
    };
    const experiment = {
      ...identity,
      engineVersion: ENGINE_VERSION,
      total: totalTrials(designOf(request, traits, puzzles)),
      outline: JSON.stringify(outline),
      summary: JSON.stringify(algorithms.map(emptyTally)),
      createdAt: now(),
    };
    const plan = {
      request: JSON.stringify(request),
      traits: JSON.stringify(traits),
      warnings: JSON.stringify(warnings),
      puzzles: JSON.stringify(puzzles),
    };
    const row = await store.create(experiment, plan, maxActive);
    queue.wake();
    return row;
  }

  private puzzleSource(owner: string, signal: AbortSignal): PuzzleSource {
    const { puzzleSets, quick } = this.parts;
    return {
      select: (set, seed): Promise<StudyPuzzle[]> => puzzleSets.select(owner, set, seed, LIMITS.puzzles),
      vet: (order): Promise<Vetted> =>
        quick.run('sudoku.vet', order, { weight: isQuickToVet(order) ? 'light' : 'heavy', signal }),
    };
  }

  private async describe(row: StoredExperiment): Promise<Experiment> {
    const { request, warnings, design } = await this.parts.plans.of(row);
    return { ...progressOf(row, design), request, warnings };
  }
}

/** Exact search takes up to a few milliseconds for a 9×9 puzzle. A larger one has ten rows, or a hundred characters. */
function isQuickToVet({ given, fromSet }: VettingOrder): boolean {
  const inputs = [...given, ...fromSet.map(({ puzzle }) => puzzle)];
  return (
    inputs.length <= 16 && inputs.every((input) => input.length < (typeof input === 'string' ? 100 : 10))
  );
}
