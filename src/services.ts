import type { QuickPool } from '../workers/quick-pool.ts';
import type { Config } from './config.ts';
import type { Experiments } from './experiments/experiments.ts';
import type { Results } from './experiments/results.ts';
import type { Metrics } from './metrics.ts';
import type { Database } from './store/database.ts';
import type { Catalogue } from './sudoku/catalogue.ts';
import type { Tunings } from './tuning/tunings.ts';

/** What every node has, even a worker. */
export interface NodeServices {
  config: Config;
  database: Database;
  metrics: Metrics;
  /** Refuses unless the node can take work. */
  checkReady(): Promise<void>;
}

/** What a lab offers the routes, the library and the command. */
export interface LabServices {
  catalogue: Catalogue;
  quick: QuickPool;
  experiments: Experiments;
  tunings: Tunings;
  resultsOf(owner: string, id: string): Promise<Results>;
  /** Milliseconds since 1970. Tests replace it to move time. */
  now: () => number;
}

/** What the API's routes work with. Each route plugin is handed this as its options. */
export interface Services extends NodeServices, LabServices {}
