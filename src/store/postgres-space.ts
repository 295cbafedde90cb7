import { sql } from 'kysely';
import type { Queries } from './database.ts';
import { isOutOfSpace } from './failures.ts';

// On a full disk, updating a row can fail, and so can the vacuum that would free the space. Dropping a table
// needs no room. So the reserve is a table of 4 MB, almost all of it air, which keeps it small in a dump.

/** Makes deleted rows' space available, if it is needed sooner than autovacuum would, and makes up the reserve. */
export async function reclaim(queries: Queries, { wasFull }: { wasFull: boolean }): Promise<void> {
  if (wasFull) await sql`vacuum (skip_locked) puzzle_chunks, trials, plans, games, probes`.execute(queries);
  await changeReserve(
    queries,
    'create table if not exists puzzle_lab_reserve with (fillfactor = 10) as select generate_series(1, 11000) as n',
  ).catch((error) => {
    if (!isOutOfSpace(error)) throw error;
  });
}

export function spendReserve(queries: Queries): Promise<void> {
  return changeReserve(queries, 'drop table if exists puzzle_lab_reserve');
}

function changeReserve(queries: Queries, statement: string): Promise<void> {
  return queries.transaction().execute(async (tx) => {
    await sql`select pg_advisory_xact_lock(hashtext('reserve'))`.execute(tx);
    await sql.raw(statement).execute(tx);
  });
}
