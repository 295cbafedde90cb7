import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { TrialRecord } from '../sudoku/study/trials.ts';
import type { Database } from './database.ts';

/** Few enough to read and format in a few milliseconds. */
const TRIALS_PER_READ = 200;

/** Up to `limit` finished trials among `first … end−1`, in order. A finished trial never changes. */
export function readTrials(
  database: Database,
  experimentKey: number,
  [first, end]: [number, number],
  limit: number,
): Promise<TrialRecord[]> {
  return database.queries
    .selectFrom('trials')
    .select([
      'trial',
      'solved',
      'stoppedBy',
      'evaluations',
      'runtimeMs',
      'penalty',
      'grid',
      'trace',
      'traceTimes',
      'front',
    ])
    .where('experimentKey', '=', experimentKey)
    .where('trial', '>=', first)
    .where('trial', '<', end)
    .orderBy('trial')
    .limit(limit)
    .execute();
}

/** All finished trials of a range, a few at a time, letting other requests in between. */
export async function* streamTrials(
  database: Database,
  experimentKey: number,
  [first, end]: [number, number],
): AsyncGenerator<TrialRecord[]> {
  for (let next = first; next < end; ) {
    const records = await readTrials(database, experimentKey, [next, end], TRIALS_PER_READ);
    if (records.length === 0) return;
    yield records;
    next = records[records.length - 1].trial + 1;
    await yieldToEventLoop();
  }
}
