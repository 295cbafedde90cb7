import { pino } from 'pino';
import { QuickPool } from '../workers/quick-pool.ts';
import { buildApp } from './app.ts';
import type { Config } from './config.ts';
import { openSqlite } from './store/sqlite.ts';

export interface RunningService {
  url: string;
  close(): Promise<void>;
}

export async function startService(config: Config, { now = Date.now } = {}): Promise<RunningService> {
  const log = pino({ level: config.LOG_LEVEL });
  const database = await openSqlite(config.DATA_DIR);
  const quick = new QuickPool(log);
  const app = await buildApp({ config, database, quick, now }, log);
  const url = await app.listen({ port: config.PORT, host: config.HOST });
  return {
    url,
    async close(): Promise<void> {
      await app.close();
      await quick.close();
      await database.close();
    },
  };
}
