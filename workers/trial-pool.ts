import type { Logger } from 'pino';
import type { Piscina } from 'piscina';
import type { TrialRecord } from '../src/sudoku/study/trials.ts';
import { BatchControl } from './batch-control.ts';
import { startThreads, threadEntry } from './threads.ts';
import type { BatchTask } from './trial-thread.ts';

export interface RunningBatch {
  control: BatchControl;
  /** Rejects if the thread crashed; the pool then starts another. */
  finished: Promise<TrialRecord[]>;
}

/** Threads for experiments. Callers run at most `size` batches at once, and hold at most `maxThreads`, with those parked. */
export class TrialPool {
  readonly size: number;
  readonly maxThreads: number;
  private readonly threads: Piscina;
  private readonly running = new Set<BatchControl>();
  private finishedEvaluations = 0;

  constructor(size: number, log: Logger, entry = threadEntry('trial-thread')) {
    this.size = size;
    this.maxThreads = 4 * size + 12;
    this.threads = startThreads(entry, { min: 0, max: this.maxThreads }, log);
  }

  start(task: Omit<BatchTask, 'control'>): RunningBatch {
    const control = new BatchControl();
    this.running.add(control);
    const finished = this.threads
      .run({ ...task, control: control.buffer })
      .finally(() => this.running.delete(control))
      .then((records: TrialRecord[]) => {
        for (const { evaluations } of records) this.finishedEvaluations += evaluations;
        return records;
      });
    return { control, finished };
  }

  /** Asks every batch, parked or not, to return what it has. */
  stopAll(): void {
    for (const control of this.running) control.stop();
  }

  get busyThreads(): number {
    return this.running.size - this.parkedThreads;
  }

  get parkedThreads(): number {
    return [...this.running].filter((control) => control.parked).length;
  }

  /** Evaluations so far, with those of the trials under way. It dips if one of those is abandoned. */
  get evaluations(): number {
    return [...this.running].reduce((sum, control) => sum + control.evaluations, this.finishedEvaluations);
  }

  close(): Promise<void> {
    return this.threads.destroy();
  }
}
