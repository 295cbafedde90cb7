import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { RunningBatch, TrialPool } from '../../workers/trial-pool.ts';
import type { BatchStore, Candidate } from '../store/batches.ts';
import { isStorageFailure } from '../store/failures.ts';
import type { BatchRow } from '../store/tables.ts';
import { ENGINE_VERSION } from '../sudoku/search/engine-version.ts';
import { type Design, locate, settingsOf } from '../sudoku/study/design.ts';
import { addToTally, type Tally } from '../sudoku/study/tally.ts';
import type { TrialRecord } from '../sudoku/study/trials.ts';
import { batchDuration, batchSize } from './batch-size.ts';
import type { Plans } from './plans.ts';
import type { TurnQueue } from './turn-queue.ts';

const MAX_CRASHES = 3;
const CANCEL_CHECK_MS = 200;
const STORE_RETRY_MS = 500;

interface Parts {
  batches: BatchStore;
  plans: Plans;
  queue: TurnQueue;
  pool: TrialPool;
  log: Logger;
  now: () => number;
}

/** Takes turns from the queue. Each claims a batch of trials, runs it on a thread, and stores the results. */
export class Runner {
  private readonly parts: Parts;
  private stopping = false;

  constructor(parts: Parts) {
    this.parts = parts;
    parts.queue.serve(parts.pool.size, (turn) =>
      this.take(turn).catch((error) =>
        parts.log.warn({ err: error }, 'a turn failed, and will be taken again'),
      ),
    );
  }

  /** Makes the queue match the database, after a restart or an outage. */
  async reconcile(): Promise<void> {
    const { batches, queue } = this.parts;
    const { turns, waitingTrials } = await batches.backlog();
    for (const turn of turns) await queue.restore(turn);
    if (waitingTrials > 0) queue.wake();
  }

  /** Running batches store what they have finished and hand back the rest; closing the queue waits for that. */
  stop(): void {
    this.stopping = true;
    this.parts.pool.stopAll();
  }

  private async take(turn: string): Promise<void> {
    const { batches, plans, queue, now } = this.parts;
    const claim = (await batches.claimedBy(turn)) ?? (await this.claim(turn));
    if (!claim) return;
    // The next free thread, on any node, looks for more.
    queue.wake();
    const { experiment, batch } = claim;
    if (experiment.engineVersion !== ENGINE_VERSION) {
      const versions = `It was started under engine version ${experiment.engineVersion}, and this is ${ENGINE_VERSION}`;
      return batches.fail(
        experiment.key,
        `${versions}, whose results would differ. Submit its request again.`,
        now(),
      );
    }
    await this.run(batch, (await plans.of(experiment)).design, batchDuration(experiment.running));
    queue.wake();
  }

  private async claim(turn: string): Promise<{ experiment: Candidate; batch: BatchRow } | undefined> {
    const { batches, plans, now } = this.parts;
    while (!this.stopping) {
      const experiment = await batches.mostDeserving();
      if (!experiment) break;
      const { design } = await plans.of(experiment);
      const sizeFrom = (first: number): number =>
        batchSize(design, JSON.parse(experiment.summary), first, experiment.running);
      const batch = await batches.claim(experiment.key, turn, sizeFrom, now());
      if (batch) return { experiment, batch };
    }
    return undefined;
  }

  private async run(batch: BatchRow, design: Design, durationMs: number): Promise<void> {
    const { control, finished } = this.start(batch, design, durationMs);
    if (this.stopping) control.stop();
    // Cancelling may happen on any node, so it shows only in the database. In an outage the batch runs on.
    const watch = setInterval(async () => {
      if (!(await this.parts.batches.isStillHeld(batch).catch(() => true))) control.stop();
    }, CANCEL_CHECK_MS);
    await finished
      .finally(() => clearInterval(watch))
      .then(
        (records) => this.store(batch, design, records),
        (error) => this.recover(batch, design, batch.firstTrial + control.currentTrial, error),
      );
  }

  private start({ firstTrial, endTrial }: BatchRow, design: Design, durationMs: number): RunningBatch {
    const settings = design.algorithms.map((_, algorithm) => settingsOf(design, algorithm));
    const trials = Array.from({ length: endTrial - firstTrial }, (_, i) => {
      const { puzzle, algorithm, run } = locate(design, firstTrial + i);
      return { puzzle: design.puzzles[puzzle].puzzle, settings: settings[algorithm], run };
    });
    return this.parts.pool.start({ firstTrial, trials, sliceMs: 2 * durationMs });
  }

  /** Results can be minutes of work, so they wait out a full disk or an outage. */
  private async store(batch: BatchRow, design: Design, records: TrialRecord[]): Promise<void> {
    const addToSummary = (summary: string): string => {
      const tallies: Tally[] = JSON.parse(summary);
      for (const record of records) addToTally(tallies[locate(design, record.trial).algorithm], record);
      return JSON.stringify(tallies);
    };
    for (;;) {
      try {
        return await this.parts.batches.complete(batch, records, addToSummary, this.parts.now());
      } catch (error) {
        if (this.stopping || !isStorageFailure(error)) throw error;
        await sleep(STORE_RETRY_MS);
      }
    }
  }

  private recover(batch: BatchRow, design: Design, culprit: number, error: Error): Promise<void> {
    const { batches, log, now } = this.parts;
    log.error({ err: error, trial: culprit }, 'a trial crashed its thread');
    if (batch.crashes + 1 < MAX_CRASHES) return batches.retry(batch, culprit);
    const { puzzle, algorithm, run } = locate(design, culprit);
    const trial = `Run ${run} of ${design.algorithms[algorithm].label} on ${design.puzzles[puzzle].id}`;
    return batches.fail(
      batch.experimentKey,
      `${trial} crashed its thread ${MAX_CRASHES} times: ${error.message}`,
      now(),
    );
  }
}
