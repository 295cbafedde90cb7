import type { QuickPool } from '../workers/quick-pool.ts';
import type { Config } from './config.ts';
import type { Database } from './store/database.ts';

/** What routes work with. Each route plugin is handed this as its options. */
export interface Services {
  config: Config;
  database: Database;
  quick: QuickPool;
  /** Milliseconds since 1970. Tests replace it to move time. */
  now: () => number;
}
