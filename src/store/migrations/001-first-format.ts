import type { ColumnDefinitionBuilder, CreateTableBuilder, Kysely } from 'kysely';

type Column = ColumnDefinitionBuilder;

const required = (column: Column): Column => column.notNull();
const partOf =
  (parent: string) =>
  (column: Column): Column =>
    column.notNull().references(parent).onDelete('cascade');

export async function firstFormat(db: Kysely<unknown>, dialect: 'sqlite' | 'postgres'): Promise<void> {
  const ownedTable = (name: string): CreateTableBuilder<string, string> =>
    db.schema
      .createTable(name)
      .addColumn('key', dialect === 'sqlite' ? 'integer' : 'serial', (column) =>
        dialect === 'sqlite' ? column.primaryKey().autoIncrement() : column.primaryKey(),
      )
      .addColumn('id', 'text', (column) => column.notNull().unique())
      .addColumn('owner', 'text', required)
      .addColumn('created_at', 'bigint', required);

  const statements = [
    ownedTable('experiments')
      .addColumn('status', 'text', required)
      .addColumn('error', 'text')
      .addColumn('engine_version', 'integer', required)
      .addColumn('total', 'integer', required)
      .addColumn('completed', 'integer', required)
      .addColumn('service_ms', 'double precision', required)
      .addColumn('idempotency_key', 'text')
      .addColumn('request_hash', 'text')
      .addColumn('started_at', 'bigint')
      .addColumn('finished_at', 'bigint')
      .addColumn('deleted', 'integer', required)
      .addColumn('outline', 'text', required)
      .addColumn('summary', 'text', required)
      .addUniqueConstraint('experiments_idempotency', ['owner', 'idempotency_key']),
    db.schema.createIndex('experiments_by_owner').on('experiments').columns(['owner', 'key']),
    db.schema.createIndex('experiments_by_status').on('experiments').column('status'),
    db.schema
      .createTable('plans')
      .addColumn('experiment_key', 'integer', (column) => partOf('experiments.key')(column).primaryKey())
      .addColumn('warnings', 'text', required)
      .addColumn('request', 'text', required)
      .addColumn('puzzles', 'text', required),
    db.schema
      .createTable('batches')
      .addColumn('experiment_key', 'integer', partOf('experiments.key'))
      .addColumn('first_trial', 'integer', required)
      .addColumn('end_trial', 'integer', required)
      .addColumn('turn', 'text')
      .addColumn('crashes', 'integer', required)
      .addPrimaryKeyConstraint('batches_key', ['experiment_key', 'first_trial']),
    db.schema
      .createTable('trials')
      .addColumn('experiment_key', 'integer', partOf('experiments.key'))
      .addColumn('trial', 'integer', required)
      .addColumn('solved', 'integer', required)
      .addColumn('evaluations', 'integer', required)
      .addColumn('runtime_ms', 'double precision', required)
      .addColumn('penalty', 'integer', required)
      .addColumn('grid', 'text', required)
      .addColumn('trace', 'text', required)
      .addColumn('front', 'text')
      .addPrimaryKeyConstraint('trials_key', ['experiment_key', 'trial']),
    ownedTable('puzzle_sets')
      .addColumn('name', 'text')
      .addColumn('count', 'integer', required)
      .addColumn('min_rating', 'double precision')
      .addColumn('max_rating', 'double precision')
      .addColumn('state', 'text', required),
    db.schema.createIndex('puzzle_sets_by_owner').on('puzzle_sets').columns(['owner', 'key']),
    db.schema
      .createTable('puzzle_chunks')
      .addColumn('set_key', 'integer', partOf('puzzle_sets.key'))
      .addColumn('chunk', 'integer', required)
      .addColumn('ratings', 'text', required)
      .addColumn('ids', 'text', required)
      .addColumn('grids', 'text', required)
      .addPrimaryKeyConstraint('puzzle_chunks_key', ['set_key', 'chunk']),
    db.schema
      .createTable('games')
      .addColumn('id', 'text', (column) => column.primaryKey())
      .addColumn('owner', 'text', required)
      .addColumn('revision', 'integer', required)
      .addColumn('expires_at', 'bigint', required)
      .addColumn('state', 'text', required),
    db.schema.createIndex('games_by_expiry').on('games').column('expires_at'),
    db.schema.createIndex('games_by_owner').on('games').column('owner'),
    db.schema.createTable('probes').addColumn('filler', 'text', required),
  ];
  for (const statement of statements) await statement.execute();
}
