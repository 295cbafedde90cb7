import { type Kysely, sql } from 'kysely';

export async function boardsAndTime(db: Kysely<unknown>, dialect: 'sqlite' | 'postgres'): Promise<void> {
  // SQLite's integers have 64 bits already.
  if (dialect === 'postgres') await sql`alter table trials alter column evaluations type bigint`.execute(db);
  await db.schema.alterTable('trials').addColumn('stopped_by', 'text').execute();
  await db.schema.alterTable('trials').addColumn('trace_times', 'text').execute();
  await db.schema
    .alterTable('plans')
    .addColumn('traits', 'text', (column) => column.notNull().defaultTo('[]'))
    .execute();

  const keys = await sql<{ key: number }>`select experiment_key as key from plans`.execute(db);
  // One at a time, since a request can be megabytes.
  for (const { key } of keys.rows) {
    const plan = await sql<{
      request: string;
    }>`select request from plans where experiment_key = ${key}`.execute(db);
    const algorithms: { name: string }[] = JSON.parse(plan.rows[0].request).algorithms;
    const traits = JSON.stringify(algorithms.map(({ name }) => ({ propagating: name === 'ant-colony' })));
    await sql`update plans set traits = ${traits} where experiment_key = ${key}`.execute(db);
  }
}
