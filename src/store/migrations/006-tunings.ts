import type { ColumnDefinitionBuilder as Column, Kysely } from 'kysely';

const required = (column: Column): Column => column.notNull();
const ofTuning = (column: Column): Column => column.notNull().references('tunings.key').onDelete('cascade');

export async function tunings(db: Kysely<unknown>, dialect: 'sqlite' | 'postgres'): Promise<void> {
  const statements = [
    db.schema
      .createTable('tunings')
      .addColumn('key', dialect === 'sqlite' ? 'integer' : 'serial', (column) =>
        dialect === 'sqlite' ? column.primaryKey().autoIncrement() : column.primaryKey(),
      )
      .addColumn('id', 'text', (column) => column.notNull().unique())
      .addColumn('owner', 'text', required)
      .addColumn('status', 'text', required)
      .addColumn('error', 'text')
      .addColumn('engine_version', 'integer', required)
      .addColumn('total', 'integer', required)
      .addColumn('completed', 'integer', required)
      .addColumn('rounds', 'integer', required)
      .addColumn('experiment_key', 'integer')
      .addColumn('outline', 'text', required)
      .addColumn('findings', 'text', required)
      .addColumn('idempotency_key', 'text')
      .addColumn('request_hash', 'text')
      .addColumn('created_at', 'bigint', required)
      .addColumn('started_at', 'bigint')
      .addColumn('finished_at', 'bigint')
      .addUniqueConstraint('tunings_idempotency', ['owner', 'idempotency_key']),
    db.schema.createIndex('tunings_by_owner').on('tunings').columns(['owner', 'key']),
    db.schema.createIndex('tunings_by_experiment').on('tunings').column('experiment_key'),
    db.schema
      .createTable('tuning_plans')
      .addColumn('tuning_key', 'integer', (column) => ofTuning(column).primaryKey())
      .addColumn('plan', 'text', required),
    db.schema
      .createTable('tuning_rounds')
      .addColumn('tuning_key', 'integer', ofTuning)
      .addColumn('round', 'integer', required)
      .addColumn('costs', 'text', required)
      .addPrimaryKeyConstraint('tuning_rounds_key', ['tuning_key', 'round']),
  ];
  for (const statement of statements) await statement.execute();
}
