import type { Kysely } from 'kysely';

export async function sharing(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .alterTable('batches')
    .addColumn('parked', 'integer', (column) => column.notNull().defaultTo(0))
    .execute();
  await db.schema
    .createTable('shares')
    .addColumn('owner', 'text', (column) => column.primaryKey())
    .addColumn('service_ms', 'double precision', (column) => column.notNull())
    .execute();
}
