import { Kysely, PostgresDialect } from 'kysely';
import pg from 'pg';
import type { Logger } from 'pino';
import { StartupError } from '../config.ts';
import { Database } from './database.ts';
import { isStorageFailure } from './failures.ts';
import { migrate, refuseNewerFormat } from './migrate.ts';
import type { Tables } from './tables.ts';

/** Settings under which a dead server or a dead node is noticed in seconds. */
export function connectionSettings(
  connectionString: string,
): Pick<
  pg.PoolConfig,
  'connectionString' | 'connectionTimeoutMillis' | 'keepAlive' | 'keepAliveInitialDelayMillis'
> {
  return {
    connectionString,
    connectionTimeoutMillis: 3000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 5000,
  };
}

/**
 * A server that is down does not stop the start: the first connection that succeeds migrates, and
 * until then queries fail as they would in any outage.
 */
export async function openPostgres(url: string, log: Logger): Promise<Database> {
  const pool = newPool({
    ...connectionSettings(url),
    query_timeout: 15_000,
    // A node that vanishes in mid-transaction must not keep its locks.
    idle_in_transaction_session_timeout: 10_000,
    // Our bigints are times and counts, all below 2⁵³.
    types: {
      getTypeParser: (oid: number) => (oid === pg.types.builtins.INT8 ? Number : pg.types.getTypeParser(oid)),
    },
  });
  let migration: Promise<void> | undefined;
  const migrated = (): Promise<void> => {
    migration ??= migrateAt(url).catch((error) => {
      migration = undefined;
      throw error;
    });
    return migration;
  };
  try {
    await migrated();
  } catch (error) {
    if (error instanceof StartupError) throw error;
    if (!isStorageFailure(error))
      throw new StartupError(`cannot use DATABASE_URL: ${(error as Error).message}`);
    log.warn({ err: error }, 'PostgreSQL is unreachable; serving what needs no database until it answers');
  }
  return new Database({
    name: 'postgres',
    dialect: new PostgresDialect({
      pool: { connect: () => migrated().then(() => pool.connect()), end: () => pool.end() },
    }),
    hasRoom: async () => true,
    release(): void {},
  });
}

async function migrateAt(url: string): Promise<void> {
  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool: newPool(connectionSettings(url)) }) });
  try {
    await refuseNewerFormat(db);
    await migrate(db, 'postgres');
  } finally {
    await db.destroy();
  }
}

function newPool(settings: pg.PoolConfig): pg.Pool {
  const pool = new pg.Pool(settings);
  // A lost connection fails the query that uses it. Without listeners it would also end the process.
  const ignore = (): void => {};
  return pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
}
