import { randomUUID } from 'node:crypto';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { Selectable } from 'kysely';
import type { PageQuery } from '../contracts/common.ts';
import { Refusal } from '../refusal.ts';
import { counted, quoted } from '../text/wording.ts';
import { ACTIVE, experimentLock, finishExperiment } from './batches.ts';
import type { Database, Queries } from './database.ts';
import { spellingsOf } from './idempotency-keys.ts';
import type { ExperimentRow, PlanRow } from './tables.ts';

export type StoredExperiment = Selectable<ExperimentRow>;

type Given =
  | 'owner'
  | 'engineVersion'
  | 'total'
  | 'outline'
  | 'summary'
  | 'idempotencyKey'
  | 'requestHash'
  | 'createdAt';
export type NewExperiment = Pick<ExperimentRow, Given>;

const TRIALS_PER_DELETE = 2000;

/** Experiments as their owners see them. A write is on disk when it returns. */
export class ExperimentStore {
  private readonly database: Database;

  constructor(database: Database) {
    this.database = database;
  }

  /** Returns the earlier experiment instead, if there is one with this owner and idempotency key. */
  create(
    experiment: NewExperiment,
    plan: Omit<PlanRow, 'experimentKey'>,
    maxActive: number,
  ): Promise<StoredExperiment> {
    const { owner, idempotencyKey, total } = experiment;
    return this.database.exclusively(`experiments of ${owner}`, async (tx) => {
      const earlier = await this.withIdempotencyKey(owner, idempotencyKey, tx);
      if (earlier) return earlier;
      const active = await tx
        .selectFrom('experiments')
        .select(['status', 'serviceMs'])
        .where('owner', '=', owner)
        .where('status', 'in', ACTIVE)
        .execute();
      if (active.length >= maxActive) {
        const limit = counted(maxActive, 'unfinished experiment');
        throw new Refusal(
          'over-quota',
          `The limit of ${limit} (MAX_ACTIVE_EXPERIMENTS) is reached. Wait for one, or cancel one.`,
        );
      }
      // Level with its key's least served, and behind any that are queued. From 0, it would go before them all.
      const serviceMs = Math.max(
        active.length > 0 ? Math.min(...active.map((other) => other.serviceMs)) : 0,
        ...active.filter(({ status }) => status === 'queued').map((other) => other.serviceMs),
      );
      const row = await tx
        .insertInto('experiments')
        .values({ ...experiment, id: randomUUID(), status: 'queued', completed: 0, serviceMs, deleted: 0 })
        .returningAll()
        .executeTakeFirstOrThrow();
      await tx
        .insertInto('plans')
        .values({ ...plan, experimentKey: row.key })
        .execute();
      await tx
        .insertInto('batches')
        .values({ experimentKey: row.key, firstTrial: 0, endTrial: total, crashes: 0 })
        .execute();
      return row;
    });
  }

  async withIdempotencyKey(
    owner: string,
    key: string | null,
    queries: Queries = this.database.queries,
  ): Promise<StoredExperiment | undefined> {
    if (key === null) return undefined;
    const rows = await queries
      .selectFrom('experiments')
      .selectAll()
      .where('owner', '=', owner)
      .where('idempotencyKey', 'in', spellingsOf(key))
      .execute();
    // Older data may hold an experiment under each spelling.
    return rows.find(({ idempotencyKey }) => idempotencyKey === key) ?? rows[0];
  }

  async get(owner: string, id: string): Promise<StoredExperiment> {
    const query = this.database.queries
      .selectFrom('experiments')
      .selectAll()
      .where('id', '=', id)
      .where('owner', '=', owner)
      .where('deleted', '=', 0);
    // PostgreSQL fails on a NUL rather than finding nothing.
    const row = id.includes('\0') ? undefined : await query.executeTakeFirst();
    if (!row) throw new Refusal('not-found', `There is no experiment ${quoted(id)}.`, 'id');
    return row;
  }

  async plan(experimentKey: number): Promise<PlanRow> {
    const row = await this.database.queries
      .selectFrom('plans')
      .selectAll()
      .where('experimentKey', '=', experimentKey)
      .executeTakeFirst();
    if (!row) throw new Refusal('not-found', 'The experiment has been deleted.', 'id');
    return row;
  }

  /** Newest first, with one more than `limit` if there is a next page. */
  list(owner: string, { limit, cursor }: PageQuery): Promise<StoredExperiment[]> {
    return this.database.queries
      .selectFrom('experiments')
      .selectAll()
      .where('owner', '=', owner)
      .where('deleted', '=', 0)
      .$if(cursor !== undefined, (query) => query.where('key', '<=', cursor ?? 0))
      .orderBy('key', 'desc')
      .limit(limit + 1)
      .execute();
  }

  /** Does nothing to an experiment that has ended. */
  cancel(key: number, now: number): Promise<void> {
    return this.database.freeing(experimentLock(key), (tx) => finishExperiment(tx, key, 'cancelled', now));
  }

  /** Hides the experiment at once; `purge` frees its space. */
  async delete(key: number, now: number): Promise<void> {
    await this.database.freeing(experimentLock(key), async (tx) => {
      await finishExperiment(tx, key, 'cancelled', now);
      await tx
        .updateTable('experiments')
        .set({ deleted: 1, idempotencyKey: null })
        .where('key', '=', key)
        .execute();
    });
    this.database.isUntidy = true;
  }

  async deleteFinishedBefore(time: number): Promise<void> {
    const expired = this.database.queries.selectFrom('experiments').where('finishedAt', '<', time);
    // The reserve is not to be spent on nothing.
    if (!(await expired.select('key').limit(1).executeTakeFirst())) return;
    await this.database.freeing('retention', (tx) =>
      tx
        .updateTable('experiments')
        .set({ deleted: 1, idempotencyKey: null })
        .where('finishedAt', '<', time)
        .execute(),
    );
  }

  /** Removes deleted experiments in slices, since a million trials at once would stall the event loop. */
  async purge(signal: AbortSignal): Promise<void> {
    const { queries } = this.database;
    for (const { key, total } of await queries
      .selectFrom('experiments')
      .select(['key', 'total'])
      .where('deleted', '=', 1)
      .execute()) {
      for (let end = total - TRIALS_PER_DELETE; end > 0; end -= TRIALS_PER_DELETE) {
        if (signal.aborted) return;
        await this.database.replayably(experimentLock(key), (tx) =>
          tx.deleteFrom('trials').where('experimentKey', '=', key).where('trial', '>=', end).execute(),
        );
        await yieldToEventLoop();
      }
      await this.database.freeing(experimentLock(key), (tx) =>
        tx.deleteFrom('experiments').where('key', '=', key).execute(),
      );
      await yieldToEventLoop();
    }
  }
}
