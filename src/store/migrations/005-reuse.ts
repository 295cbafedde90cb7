import type { Kysely } from 'kysely';

export async function reuse(db: Kysely<unknown>): Promise<void> {
  await db.schema.alterTable('experiments').addColumn('reused', 'integer').execute();
  // Every gap between reused trials is a waiting batch, so the few that are held need an index.
  await db.schema
    .createIndex('batches_held')
    .on('batches')
    .columns(['experiment_key', 'turn', 'parked'])
    .where('turn', 'is not', null)
    .execute();
}
