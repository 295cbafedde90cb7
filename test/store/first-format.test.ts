// format-1.sqlite was written by the first release, and format-1.json is what that release said of it.
// Neither may ever change: every later version must open the one and still give the other.
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { Kysely, Migrator, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import { expect, it } from 'vitest';
import { firstFormat } from '../../src/store/migrations/001-first-format.ts';
import { labClient } from '../support/experiments.ts';
import { freshStorage, serviceForTest, testFolder } from '../support/service.ts';

const { key, time, replies, unfinished } = JSON.parse(
  readFileSync(new URL('format-1.json', import.meta.url), 'utf8'),
);

function copyOfFixture(folder) {
  const file = join(folder, 'puzzle-lab.sqlite');
  copyFileSync(new URL('format-1.sqlite', import.meta.url), file);
  return file;
}

/** The same rows in a PostgreSQL database that has had only the first migration. */
async function loadIntoPostgres(connectionString) {
  const source = new Sqlite(copyOfFixture(testFolder()));
  const db = new Kysely({ dialect: new PostgresDialect({ pool: new pg.Pool({ connectionString }) }) });
  const migrations = { '001-first-format': { up: (db) => firstFormat(db, 'postgres') } };
  await new Migrator({ db, provider: { getMigrations: async () => migrations } }).migrateToLatest();
  for (const table of [
    'experiments',
    'plans',
    'batches',
    'trials',
    'puzzle_sets',
    'puzzle_chunks',
    'games',
  ]) {
    await db
      .insertInto(table)
      .values(source.prepare(`select * from ${table}`).all())
      .execute();
  }
  await sql`select setval('experiments_key_seq', 100), setval('puzzle_sets_key_seq', 100)`.execute(db);
  await db.destroy();
  source.close();
}

it('opens a database of the first format, whole', async () => {
  const storage = await freshStorage();
  if (storage.DATABASE_URL) await loadIntoPostgres(storage.DATABASE_URL);
  else copyOfFixture(storage.DATA_DIR);
  const lab = labClient(await serviceForTest({ ...storage, API_KEYS: key }, { now: () => time }), key);

  for (const [path, reply] of Object.entries(replies)) {
    expect((await lab.call('get', path).expect(200)).body, path).toMatchObject(reply);
  }
  // It was killed in mid-run. It goes on under the same engine version, and otherwise fails and keeps its trials.
  const { status, engineVersion, progress } = await lab.finished(unfinished.id);
  const isSameEngine = engineVersion === (await lab.call('get', '/sudoku/catalogue')).body.engineVersion;
  expect([status, progress.completed]).toEqual(
    isSameEngine ? ['completed', progress.total] : ['failed', unfinished.trials.length],
  );
  expect((await lab.get(`${unfinished.id}/trials`)).items.slice(0, unfinished.trials.length)).toMatchObject(
    unfinished.trials,
  );
});
