import { constants, getPriority, setPriority } from 'node:os';
import { BUILT_IN } from '../src/sudoku/algorithms/built-in.ts';
import { createCatalogue } from '../src/sudoku/catalogue.ts';
import { parseDigits } from '../src/sudoku/grid.ts';
import { runTrial, type TrialSettings } from '../src/sudoku/search/run-trial.ts';
import { recordOf, type TrialRecord } from '../src/sudoku/study/trials.ts';
import { BatchControl } from './batch-control.ts';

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
  const carryOn = (evaluations: number): boolean => {
    if (++steps % STEPS_PER_LOOK === 0 && records.length > 0 && performance.now() > sliceEnd + MAX_OVERRUN_MS)
      return false;
    control.evaluations = evaluations;
    return !control.stopped;
  };
  for (const { puzzle, settings, run } of task.trials) {
    const start = performance.now();
    if (records.length > 0 && start > sliceEnd) break;
    control.currentTrial = records.length;
    const result = runTrial(catalogue.named(settings.algorithm), parseDigits(puzzle), settings, run, {
      carryOn,
      clock: () => performance.now(),
    });
    if (!result) break;
    const runtimeMs = Math.round((performance.now() - start) * 1000) / 1000;
    records.push(recordOf(task.firstTrial + records.length, result, runtimeMs));
  }
  return records;
}
