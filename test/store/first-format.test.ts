// Release 1 wrote format-1.sqlite and the database that format-1-postgres.sql is a dump of (without BullMQ's schema).
// Each JSON file is what that release said of its database. None of the four may ever change: every later version
// must open the databases and still give the replies.
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { runSql } from '../../bench/support/postgres.ts';
import { labClient } from '../support/experiments.ts';
import { freshStorage, serviceForTest } from '../support/service.ts';

const fixture = (name) => new URL(name, import.meta.url);

async function restore({ DATABASE_URL, DATA_DIR }) {
  if (DATABASE_URL) await runSql(DATABASE_URL, readFileSync(fixture('format-1-postgres.sql'), 'utf8'));
  else copyFileSync(fixture('format-1.sqlite'), join(DATA_DIR, 'puzzle-lab.sqlite'));
  return JSON.parse(readFileSync(fixture(DATABASE_URL ? 'format-1-postgres.json' : 'format-1.json'), 'utf8'));
}

it('opens a database of the first format, whole', async () => {
  const storage = await freshStorage();
  const { key, time, replies, unfinished } = await restore(storage);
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
