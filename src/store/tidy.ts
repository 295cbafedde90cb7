import type { Database } from './database.ts';
import { ExperimentStore } from './experiments.ts';
import { removeExpiredGames } from './games.ts';
import { PuzzleSets } from './puzzle-sets.ts';

const DAY_MS = 86_400_000;

/** Frees the space of whatever was deleted or has expired. Any number of nodes may do so at once. */
export async function tidy(
  database: Database,
  now: number,
  retentionDays: number | undefined,
  signal: AbortSignal,
): Promise<void> {
  const experiments = new ExperimentStore(database);
  if (retentionDays) await experiments.deleteFinishedBefore(Math.floor(now - retentionDays * DAY_MS));
  await experiments.purge(signal);
  await new PuzzleSets(database).purge(now);
  await removeExpiredGames(database, now);
}
