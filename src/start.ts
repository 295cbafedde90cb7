import type { AddressInfo } from 'node:net';
import type { FastifyInstance } from 'fastify';
import { destination, type Logger, pino } from 'pino';
import { QuickPool } from '../workers/quick-pool.ts';
import { TrialPool } from '../workers/trial-pool.ts';
import { buildApp } from './app.ts';
import { type Config, StartupError } from './config.ts';
import { Experiments } from './experiments/experiments.ts';
import { Plans } from './experiments/plans.ts';
import { Reports } from './experiments/reports.ts';
import { Results } from './experiments/results.ts';
import { Runner } from './experiments/runner.ts';
import { LocalTurnQueue, type TurnQueue } from './experiments/turn-queue.ts';
import { isLoopback } from './http/origins.ts';
import { createMetrics } from './metrics.ts';
import { readinessCheck } from './readiness.ts';
import { repeat } from './repeat.ts';
import type { Services } from './services.ts';
import { BatchStore } from './store/batches.ts';
import type { Database } from './store/database.ts';
import { ExperimentStore } from './store/experiments.ts';
import { PuzzleSets } from './store/puzzle-sets.ts';
import { ShareStore } from './store/shares.ts';
import { tidier } from './store/tidy.ts';
import { BUILT_IN } from './sudoku/algorithms/built-in.ts';
import { createCatalogue } from './sudoku/catalogue.ts';

export interface RunningService {
  url: string;
  close(): Promise<void>;
}

/** What tests may replace. */
interface Surroundings {
  now?: () => number;
  log?: Logger;
  /** The URL of the file that experiment threads run. */
  trialThread?: string;
}

const RECONCILE_MS = 2000;
const TIDY_MS = 1000;

/** Puts together the parts that this node's role needs, and listens. */
export async function startService(config: Config, surroundings: Surroundings = {}): Promise<RunningService> {
  const { now = Date.now, log = bufferedLog(config), trialThread } = surroundings;
  const { database, queue } = await openStorage(config, log);
  const tidy = tidier(database, now, config.RETENTION_DAYS);
  const store = new ExperimentStore(database);
  const batches = new BatchStore(database);
  const plans = new Plans(store);
  const quick = config.ROLE === 'worker' ? undefined : new QuickPool(log);
  const trials = config.ROLE === 'api' ? undefined : new TrialPool(config.THREADS, log, trialThread);
  const catalogue = createCatalogue(BUILT_IN);
  const checkReady = readinessCheck(database, queue, log);
  const node = { config, database, checkReady, metrics: createMetrics({ batches, quick, trials }) };
  const maxActive = config.MAX_ACTIVE_EXPERIMENTS;
  const api: Services | undefined = quick && {
    ...node,
    catalogue,
    quick,
    now,
    experiments: new Experiments({
      catalogue,
      store,
      plans,
      puzzleSets: new PuzzleSets(database),
      quick,
      queue,
      maxActive,
      now,
    }),
    resultsOf: Results.opener({ database, store, plans, reports: new Reports({ database, store, quick }) }),
  };
  const app = await buildApp(node, api, log);
  const release = async (): Promise<void> => {
    // Just before their connections are cut, requests that still wait for a thread get a 503.
    const lastCall = setTimeout(() => quick?.close(), 1500);
    await Promise.all([app.close(), queue.close()]);
    clearTimeout(lastCall);
    await Promise.all([quick?.close(), trials?.close(), database.close()]);
  };
  const url = await listen(app, config).catch(async (error) => {
    await release();
    throw error;
  });

  const runner =
    trials && new Runner({ batches, shares: new ShareStore(database), plans, queue, pool: trials, log, now });
  const chores = [
    repeat('tidying the database', TIDY_MS, log, tidy),
    ...(runner ? [repeat('reconciling the queue', RECONCILE_MS, log, () => runner.reconcile())] : []),
  ];
  return {
    url,
    async close(): Promise<void> {
      runner?.stop();
      await Promise.all(chores.map((stop) => stop()));
      await release();
    },
  };
}

/** A system call for each line would slow quick requests markedly. Pino flushes on exit. */
function bufferedLog({ LOG_LEVEL }: Config): Logger {
  return pino({ level: LOG_LEVEL }, destination({ sync: false, minLength: 8192, periodicFlush: 100 }));
}

/** Each backend's drivers are loaded only if it is used. */
async function openStorage(
  { DATABASE_URL, DATA_DIR }: Config,
  log: Logger,
): Promise<{ database: Database; queue: TurnQueue }> {
  if (DATABASE_URL === undefined) {
    const { openSqlite } = await import('./store/sqlite.ts');
    return { database: await openSqlite(DATA_DIR), queue: new LocalTurnQueue() };
  }
  const { openPostgres } = await import('./store/postgres.ts');
  const { SharedTurnQueue } = await import('./experiments/shared-turn-queue.ts');
  const postgres = await openPostgres(DATABASE_URL, log);
  const queue = new SharedTurnQueue(postgres, log);
  await queue.firstAttempt;
  return { database: postgres.database, queue };
}

async function listen(app: FastifyInstance, { HOST, PORT, API_KEYS, ROLE }: Config): Promise<string> {
  await app.ready();
  const url = await app.listen({ host: HOST, port: PORT }).catch((error: NodeJS.ErrnoException) => {
    const reason =
      error.code === 'EADDRINUSE' ? 'the port is in use; choose another with --port' : error.message;
    throw new StartupError(`cannot listen on ${HOST}:${PORT}: ${reason}`);
  });
  const isPublic = !isLoopback((app.server.address() as AddressInfo).address);
  if (isPublic && API_KEYS.length === 0 && ROLE !== 'worker') {
    app.log.warn(
      `Listening on ${HOST} without API_KEYS: anyone who can reach it can run, read and delete experiments`,
    );
  }
  return url;
}
