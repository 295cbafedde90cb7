import { type Selectable, type SelectQueryBuilder, sql } from 'kysely';
import type { TrialRecord } from '../sudoku/study/trials.ts';
import type { Database, Queries } from './database.ts';
import type { BatchRow, ExperimentRow, ExperimentStatus, Tables } from './tables.ts';

export const ACTIVE: ExperimentStatus[] = ['queued', 'running'];

export function experimentLock(key: number): string {
  return `experiment ${key}`;
}

/** Ends an active experiment. Dropping its batches is what stops its threads, and turns their late results away. */
export async function finishExperiment(
  tx: Queries,
  key: number,
  status: ExperimentStatus,
  now: number,
  error: string | null = null,
): Promise<void> {
  await tx
    .updateTable('experiments')
    .set({ status, error, finishedAt: now })
    .where('key', '=', key)
    .where('status', 'in', ACTIVE)
    .execute();
  await tx.deleteFrom('batches').where('experimentKey', '=', key).execute();
}

export type Candidate = Pick<Selectable<ExperimentRow>, 'key' | 'id' | 'engineVersion' | 'summary'> & {
  /** How many of its batches are running, on all nodes. */
  running: number;
};

/**
 * The trials still to run. Storing a batch's results and removing it are one transaction, so whatever
 * is killed when, every trial is either stored once or in exactly one batch.
 */
export class BatchStore {
  private readonly database: Database;

  constructor(database: Database) {
    this.database = database;
  }

  /** Of the experiments with trials waiting: the one on fewest threads, then the least served, then the newest. */
  mostDeserving(): Promise<Candidate | undefined> {
    return this.candidates()
      .where(({ exists, selectFrom }) =>
        exists(
          selectFrom('batches')
            .select('turn')
            .whereRef('experimentKey', '=', 'key')
            .where('turn', 'is', null),
        ),
      )
      .orderBy('running')
      .orderBy('serviceMs')
      .orderBy('key', 'desc')
      .limit(1)
      .executeTakeFirst();
  }

  /** The batch that this turn had claimed when its worker died. */
  async claimedBy(turn: string): Promise<{ experiment: Candidate; batch: BatchRow } | undefined> {
    const batch = await this.database.queries
      .selectFrom('batches')
      .selectAll()
      .where('turn', '=', turn)
      .executeTakeFirst();
    const experiment =
      batch && (await this.candidates().where('key', '=', batch.experimentKey).executeTakeFirst());
    return batch && experiment && { experiment, batch };
  }

  /** Gives `turn` the experiment's first waiting trials, as many as `sizeFrom` says. Undefined if another node was quicker. */
  claim(
    key: number,
    turn: string,
    sizeFrom: (firstTrial: number) => number,
    now: number,
  ): Promise<BatchRow | undefined> {
    return this.database.replayably(experimentLock(key), async (tx) => {
      const waiting = await tx
        .selectFrom('batches')
        .selectAll()
        .where('experimentKey', '=', key)
        .where('turn', 'is', null)
        .orderBy('firstTrial')
        .limit(1)
        .executeTakeFirst();
      if (!waiting) return undefined;
      // A trial that has crashed a thread runs alone.
      const size = waiting.crashes > 0 ? 1 : sizeFrom(waiting.firstTrial);
      const endTrial = Math.min(waiting.endTrial, waiting.firstTrial + size);
      await tx
        .updateTable('batches')
        .set({ turn, endTrial })
        .where('experimentKey', '=', key)
        .where('firstTrial', '=', waiting.firstTrial)
        .execute();
      await leaveWaiting(tx, key, endTrial, waiting.endTrial);
      await tx
        .updateTable('experiments')
        .set({ status: 'running', startedAt: now })
        .where('key', '=', key)
        .where('status', '=', 'queued')
        .execute();
      return { ...waiting, turn, endTrial };
    });
  }

  /**
   * Stores the batch's first trials, and leaves the rest waiting. It does nothing if the batch is gone:
   * cancelled, or finished by a worker that took it over.
   */
  complete(
    batch: BatchRow,
    records: TrialRecord[],
    addToSummary: (summary: string) => string,
    now: number,
  ): Promise<void> {
    const key = batch.experimentKey;
    return this.release(batch, async (tx) => {
      await leaveWaiting(tx, key, batch.firstTrial + records.length, batch.endTrial);
      if (records.length === 0) return;
      await tx
        .insertInto('trials')
        .values(records.map((record) => ({ ...record, experimentKey: key })))
        .execute();
      const row = await tx
        .selectFrom('experiments')
        .select(['total', 'completed', 'serviceMs', 'summary'])
        .where('key', '=', key)
        .executeTakeFirstOrThrow();
      const completed = row.completed + records.length;
      const serviceMs = records.reduce((sum, { runtimeMs }) => sum + runtimeMs, row.serviceMs);
      await tx
        .updateTable('experiments')
        .set({ completed, serviceMs, summary: addToSummary(row.summary) })
        .where('key', '=', key)
        .execute();
      if (completed === row.total) await finishExperiment(tx, key, 'completed', now);
    });
  }

  /** Puts a crashed batch back, split so that the trial at fault leads a batch which remembers its crashes. */
  retry(batch: BatchRow, culprit: number): Promise<void> {
    return this.release(batch, async (tx) => {
      await leaveWaiting(tx, batch.experimentKey, batch.firstTrial, culprit);
      await leaveWaiting(tx, batch.experimentKey, culprit, batch.endTrial, batch.crashes + 1);
    });
  }

  fail(key: number, reason: string, now: number): Promise<void> {
    return this.database.exclusively(experimentLock(key), (tx) =>
      finishExperiment(tx, key, 'failed', now, reason),
    );
  }

  async isStillHeld({ experimentKey, firstTrial, turn }: BatchRow): Promise<boolean> {
    const query = this.database.queries
      .selectFrom('batches')
      .select('turn')
      .where('experimentKey', '=', experimentKey)
      .where('firstTrial', '=', firstTrial);
    return (await query.executeTakeFirst())?.turn === turn;
  }

  /** The turns that hold a batch, and how many trials wait for one. */
  async backlog(): Promise<{ turns: string[]; waitingTrials: number }> {
    const batches = await this.database.queries.selectFrom('batches').selectAll().execute();
    return {
      turns: batches.flatMap(({ turn }) => turn ?? []),
      waitingTrials: batches.reduce(
        (sum, batch) => sum + (batch.turn === null ? batch.endTrial - batch.firstTrial : 0),
        0,
      ),
    };
  }

  private candidates(): SelectQueryBuilder<Tables, 'experiments', Candidate> {
    return this.database.queries
      .selectFrom('experiments')
      .select(['key', 'id', 'engineVersion', 'summary'])
      .select(
        sql<number>`(select count(turn) from batches where experiment_key = experiments.key)`.as('running'),
      )
      .where('status', 'in', ACTIVE);
  }

  private release(
    { experimentKey, firstTrial, endTrial, turn }: BatchRow,
    then: (tx: Queries) => Promise<void>,
  ): Promise<void> {
    return this.database.replayably(experimentLock(experimentKey), async (tx) => {
      const { numDeletedRows } = await tx
        .deleteFrom('batches')
        .where((where) => where.and({ experimentKey, firstTrial, endTrial, turn }))
        .executeTakeFirst();
      if (numDeletedRows > 0) await then(tx);
    });
  }
}

async function leaveWaiting(
  tx: Queries,
  experimentKey: number,
  firstTrial: number,
  endTrial: number,
  crashes = 0,
): Promise<void> {
  if (firstTrial < endTrial)
    await tx.insertInto('batches').values({ experimentKey, firstTrial, endTrial, crashes }).execute();
}
