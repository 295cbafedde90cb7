import type { Kysely } from 'kysely';

/** Sets that exist keep their chunks, which are numbered by the thousand puzzles. */
export async function setsOfAnySize(db: Kysely<unknown>): Promise<void> {
  await db.schema.alterTable('puzzle_sets').addColumn('weight', 'integer').execute();
  await db.schema
    .alterTable('puzzle_sets')
    .addColumn('chunk_stride', 'integer', (column) => column.notNull().defaultTo(1000))
    .execute();
}
