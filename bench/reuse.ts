// Copying 100,000 trials into a new experiment, and how long other requests wait meanwhile.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { generated, runExperiment, submit } from './support/lab.ts';
import { printTable, timed } from './support/measure.ts';
import { freshDatabase, POSTGRES_BIN, startCluster } from './support/postgres.ts';
import { call, withService } from './support/service.ts';

const TRIALS = 100_000;
const PUZZLES = 1000;
const REQUEST = {
  puzzles: generated(9, 0.4, PUZZLES),
  algorithms: ['annealing'],
  budget: 200,
  runs: TRIALS / PUZZLES,
};

/** The longest wait for /health while `work` goes on. */
async function longestWait(url: string, work: Promise<unknown>): Promise<number> {
  let isDone = false;
  const done = (): void => {
    isDone = true;
  };
  work.then(done, done);
  let longest = 0;
  for (; !isDone; await sleep(5)) longest = Math.max(longest, (await timed(() => call(`${url}/health`))).ms);
  return longest;
}

function measure(database: string, env: Record<string, string>): Promise<(string | number)[]> {
  return withService(env, async ({ url }) => {
    const source = await runExperiment(url, REQUEST);
    const copying = timed(() => submit(url, { ...REQUEST, runs: REQUEST.runs + 1, reuse: [source.id] }));
    const waitMs = await longestWait(url, copying);
    const { ms, result } = await copying;
    assert.equal(result.progress.reused, TRIALS);
    assert.ok(result.summary[0].evaluations >= source.summary[0].evaluations);
    return [database, ms / 1000, waitMs];
  });
}

export async function run(): Promise<void> {
  const rows = [await measure('SQLite', {})];
  if (POSTGRES_BIN) {
    const cluster = await startCluster();
    try {
      rows.push(await measure('PostgreSQL', { DATABASE_URL: await freshDatabase(cluster.url) }));
    } finally {
      await cluster.remove();
    }
  } else console.log('(PostgreSQL is not installed: skipping it)');
  printTable('Reusing 100,000 trials', ['Database', 'Seconds', 'Longest wait for /health, ms'], rows);
}
