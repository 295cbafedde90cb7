import type { Database } from './database.ts';
import { ExperimentStore } from './experiments.ts';
import { removeExpiredGames } from './games.ts';
import { PuzzleSets } from './puzzle-sets.ts';
import { TuningStore } from './tunings.ts';

const DAY_MS = 86_400_000;
/** No copying of trials takes this long, so its node has died. */
const DRAFT_ABANDONED_MS = 3_600_000;
const AT_LEAST_EVERY_MS = 30_000;

/**
 * A chore that frees the space of whatever was deleted or has expired. It may be called often: it works only
 * after a deletion on this node, or when it is due. Any number of nodes may do so at once.
 */
export function tidier(
  database: Database,
  now: () => number,
  retentionDays: number | undefined,
): (signal: AbortSignal) => Promise<void> {
  const experiments = new ExperimentStore(database);
  const aloneSince = database.isShared ? 0 : now();
  let due = 0;
  return async (signal) => {
    if (!database.isUntidy && performance.now() < due) return;
    database.isUntidy = false;
    due = performance.now() + AT_LEAST_EVERY_MS;
    try {
      await new PuzzleSets(database).purge(now(), aloneSince);
      if (retentionDays) {
        const expired = Math.floor(now() - retentionDays * DAY_MS);
        await experiments.deleteFinishedBefore(expired);
        await new TuningStore(database).deleteFinishedBefore(expired);
      }
      await experiments.deleteDraftsBefore(Math.max(aloneSince, now() - DRAFT_ABANDONED_MS));
      await experiments.purge(signal);
      await removeExpiredGames(database, now());
    } finally {
      await database.reclaim(signal);
    }
  };
}
