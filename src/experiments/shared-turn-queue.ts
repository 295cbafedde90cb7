import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { createPostgresBackend, type PostgresPoolConfig, Queue, Worker } from 'bullmq';
import type { Logger } from 'pino';
import { connectionSettings } from '../store/postgres.ts';
import type { TurnQueue } from './turn-queue.ts';

const NAME = 'turns';
/** With the check for lapsed leases, a dead worker's turn moves on within about 12 s. */
const LEASE_MS = 6000;
const LAPSE_CHECK_MS = 3000;
const RECONNECT_MS = 1000;
/** Closing waits on the database, which may be the very thing that is down. */
const CLOSE_TIMEOUT_MS = 3000;

interface Endpoint {
  on(event: 'error', listener: (error: Error) => void): unknown;
  waitUntilReady(): Promise<unknown>;
  close(force?: boolean): Promise<void>;
}

interface Producer {
  getWaitingCount(): Promise<number>;
  add(name: string, data: object, options: { jobId: string }): Promise<unknown>;
}

/** For several nodes: BullMQ on the service's own PostgreSQL. It leases each turn to one worker, and renews the lease. */
export class SharedTurnQueue implements TurnQueue {
  private readonly connection: PostgresPoolConfig;
  private readonly log: Logger;
  private readonly closing = new AbortController();
  private readonly endpoints: Endpoint[] = [];
  private readonly producer: Promise<Producer | undefined>;
  private connected?: Producer;

  constructor(url: string, log: Logger) {
    this.connection = { ...connectionSettings(url), max: 4, migrate: true };
    this.log = log;
    const options = {
      connection: this.connection,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    };
    this.producer = this.connect(() => new Queue(NAME, options, createPostgresBackend)).then((queue) => {
      this.connected = queue;
      return queue;
    });
  }

  wake(): void {
    const addIfNoneWaits = async (queue: Producer): Promise<void> => {
      if ((await queue.getWaitingCount()) === 0) await this.restore(randomUUID());
    };
    if (this.connected) addIfNoneWaits(this.connected).catch((error) => this.report(error));
  }

  async restore(turn: string): Promise<void> {
    await this.connected?.add('turn', {}, { jobId: turn });
  }

  serve(concurrency: number, take: (turn: string) => Promise<void>): void {
    const options = {
      connection: this.connection,
      concurrency,
      autorun: false,
      lockDuration: LEASE_MS,
      stalledInterval: LAPSE_CHECK_MS,
      // A turn is not to blame for the death of its workers, however many.
      maxStalledCount: 1_000_000,
      runRetryDelay: RECONNECT_MS,
    };
    this.producer
      .then(() =>
        this.connect(() => new Worker(NAME, (job) => take(String(job.id)), options, createPostgresBackend)),
      )
      .then((worker) => worker?.run())
      .catch((error) => this.log.error({ err: error }, 'the queue worker stopped'));
  }

  async close(): Promise<void> {
    this.closing.abort();
    // The worker goes first, since its last turns still wake the queue.
    const inOrder = async (): Promise<void> => {
      for (const endpoint of this.endpoints.toReversed()) await endpoint.close();
    };
    await Promise.race([
      inOrder().catch((error) => this.report(error)),
      sleep(CLOSE_TIMEOUT_MS, undefined, { ref: false }),
    ]);
  }

  /** One made while PostgreSQL is down never recovers, so make another until one connects. */
  private async connect<Made extends Endpoint>(make: () => Made): Promise<Made | undefined> {
    while (!this.closing.signal.aborted) {
      const endpoint = make();
      endpoint.on('error', (error) => this.report(error));
      try {
        await endpoint.waitUntilReady();
        this.closing.signal.throwIfAborted();
        this.endpoints.push(endpoint);
        return endpoint;
      } catch (error) {
        this.report(error);
        await endpoint.close(true).catch(() => {});
        await sleep(RECONNECT_MS, undefined, { ref: false });
      }
    }
    return undefined;
  }

  private report(error: unknown): void {
    if (!this.closing.signal.aborted)
      this.log.warn({ reason: String(error) }, 'the queue cannot reach PostgreSQL');
  }
}
