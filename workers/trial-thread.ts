import { constants, getPriority, setPriority } from 'node:os';
import { BUILT_IN } from '../src/sudoku/algorithms/built-in.ts';
import { createCatalogue } from '../src/sudoku/catalogue.ts';
import { parseDigits } from '../src/sudoku/grid.ts';
import { runTrial, type TrialSettings } from '../src/sudoku/search/run-trial.ts';
import { recordOf, type TrialRecord } from '../src/sudoku/study/trials.ts';
import { BatchControl } from './batch-control.ts';
import { leaveOut, startTrialClock } from './trial-clock.ts';

export interface BatchTask {
  firstTrial: number;
  /** Consecutive trials. Those with equal settings share one object, which crosses the thread once. */
  trials: { puzzle: string; settings: TrialSettings; run: number }[];
  /** No trial is begun after this long. */
  sliceMs: number;
  control: SharedArrayBuffer;
}

/** A slow trial is put off, to start the next batch, rather than keep finished ones waiting longer than this past the slice. */
const MAX_OVERRUN_MS = 500;
/** Reading the clock at every step would cost a fast search a few per cent. */
const STEPS_PER_LOOK = 64;
/** No trial is begun once the records hold this much text. Storing more at once would hold the event loop. */
export const MAX_BATCH_BYTES = 256 * 1024;

// On Linux a priority belongs to the thread, so requests overtake searches. Elsewhere it would slow the whole process.
if (process.platform === 'linux')
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

const catalogue = createCatalogue(BUILT_IN);

/** Returns the trials that finished, which are the first of the batch. */
export default function runBatch(task: BatchTask): TrialRecord[] {
  const control = new BatchControl(task.control);
  const records: TrialRecord[] = [];
  const sliceEnd = performance.now() + task.sliceMs;
  let steps = 0;
  let bytes = 0;
  const carryOn = (evaluations: number): boolean => {
    if (++steps % STEPS_PER_LOOK === 0 && records.length > 0 && performance.now() > sliceEnd + MAX_OVERRUN_MS)
      return false;
    control.evaluations = evaluations;
    if (control.parked) {
      // Finished trials must not wait out the parking. The one after them has only just begun.
      if (records.length > 0) return false;
      leaveOut(() => control.waitWhileParked());
    }
    return !control.stopped;
  };
  for (const { puzzle, settings, run } of task.trials) {
    if (records.length > 0 && (bytes >= MAX_BATCH_BYTES || performance.now() > sliceEnd)) break;
    control.currentTrial = records.length;
    const clock = startTrialClock();
    const algorithm = catalogue.named(settings.algorithm);
    const result = runTrial(algorithm, parseDigits(puzzle), settings, run, { carryOn, clock });
    if (!result) break;
    const record = recordOf(task.firstTrial + records.length, result, Math.round(clock() * 1000) / 1000);
    records.push(record);
    for (const field of Object.values(record)) if (typeof field === 'string') bytes += field.length;
  }
  return records;
}
