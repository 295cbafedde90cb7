import { type Kysely, Migrator } from 'kysely';
import { StartupError } from '../config.ts';
import { firstFormat } from './migrations/001-first-format.ts';
import { setsOfAnySize } from './migrations/006-sets-of-any-size.ts';
import type { Tables } from './tables.ts';

/** In order. A released migration never changes: add another. */
const MIGRATIONS = { '001-first-format': firstFormat, '006-sets-of-any-size': setsOfAnySize };

/** Refuses a database that a later version has migrated. It only reads. */
export async function refuseNewerFormat(db: Kysely<Tables>): Promise<void> {
  const ledger = db.withoutPlugins().withTables<{ kysely_migration: { name: string } }>();
  const tables = await ledger.introspection.getTables({ withInternalKyselyTables: true });
  if (!tables.some(({ name }) => name === 'kysely_migration')) return;
  const applied = await ledger.selectFrom('kysely_migration').select('name').execute();
  const unknown = applied.find(({ name }) => !(name in MIGRATIONS));
  if (unknown) {
    throw new StartupError(
      `the database was written by a newer version of puzzle-lab (migration ${unknown.name}); upgrade, or restore a backup`,
    );
  }
}

/** On PostgreSQL, Kysely holds an advisory lock in one transaction, so nodes may start together. */
export async function migrate(db: Kysely<Tables>, dialect: 'sqlite' | 'postgres'): Promise<void> {
  const migrations = Object.fromEntries(
    Object.entries(MIGRATIONS).map(([name, up]) => [name, { up: (db: Kysely<unknown>) => up(db, dialect) }]),
  );
  const provider = { getMigrations: async (): Promise<typeof migrations> => migrations };
  const { error } = await new Migrator({ db: db.withoutPlugins(), provider }).migrateToLatest();
  if (error) throw error;
}
