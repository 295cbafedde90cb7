import { CamelCasePlugin, type Dialect, Kysely, sql, type Transaction } from 'kysely';
import { isStorageFailure } from './failures.ts';
import type { Tables } from './tables.ts';

export type Queries = Kysely<Tables>;

export interface Backend {
  name: 'sqlite' | 'postgres';
  dialect: Dialect;
  /** False when the backend can tell, without writing, that writes are about to fail. */
  hasRoom(): Promise<boolean>;
  release(): void;
}

// Larger than any batch of trials or chunk of puzzles, so that a passing probe means real writes fit.
const PROBE_BYTES = 512 * 1024;

/** A migrated database, and the few things that SQLite and PostgreSQL do differently. */
export class Database {
  readonly queries: Queries;
  private readonly backend: Backend;
  private failing = false;

  constructor(backend: Backend) {
    this.backend = backend;
    this.queries = new Kysely<Tables>({
      dialect: backend.dialect,
      plugins: [new CamelCasePlugin()],
      log: (event): void => {
        if (event.level === 'error' && isStorageFailure(event.error)) this.failing = true;
      },
    });
  }

  /** A transaction that excludes all others of the same `lock` name, on every node. It is on disk when it returns. */
  exclusively<Result>(lock: string, work: (tx: Transaction<Tables>) => Promise<Result>): Promise<Result> {
    return this.transaction(this.queries, lock, work);
  }

  /**
   * Like `exclusively`, for writes that can be redone. SQLite skips the wait for the disk, which would
   * stall the event loop many times a second. A power cut may lose the last few, never half of one.
   */
  replayably<Result>(lock: string, work: (tx: Transaction<Tables>) => Promise<Result>): Promise<Result> {
    if (this.backend.name === 'postgres') return this.exclusively(lock, work);
    return this.queries.connection().execute(async (connection) => {
      await sql`pragma synchronous = normal`.execute(connection);
      try {
        return await this.transaction(connection, lock, work);
      } finally {
        await sql`pragma synchronous = full`.execute(connection);
      }
    });
  }

  /** Whether the database answers and, if a write has failed since the last look, takes writes again. */
  async isUsable(): Promise<boolean> {
    try {
      await (this.failing ? this.probeWrite() : sql`select 1`.execute(this.queries));
      this.failing = false;
      return await this.backend.hasRoom();
    } catch {
      return false;
    }
  }

  async close(): Promise<void> {
    await this.queries.destroy();
    this.backend.release();
  }

  private transaction<Result>(
    queries: Queries,
    lock: string,
    work: (tx: Transaction<Tables>) => Promise<Result>,
  ): Promise<Result> {
    return queries.transaction().execute(async (tx) => {
      // SQLite has one connection, so its transactions already take turns.
      if (this.backend.name === 'postgres')
        await sql`select pg_advisory_xact_lock(hashtext(${lock}))`.execute(tx);
      return work(tx);
    });
  }

  private probeWrite(): Promise<void> {
    return this.exclusively('probe', async (tx) => {
      await tx.deleteFrom('probes').execute();
      await tx
        .insertInto('probes')
        .values({ filler: 'x'.repeat(PROBE_BYTES) })
        .execute();
    });
  }
}
