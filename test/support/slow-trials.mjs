// Preloaded into a service, it pauses before each trial for as long as the file SLOW_WHILE exists.
import { existsSync } from 'node:fs';
import { BatchControl } from '../../dist/workers/batch-control.js';

const PAUSE_MS = 100;

const { get, set } = Object.getOwnPropertyDescriptor(BatchControl.prototype, 'currentTrial');
Object.defineProperty(BatchControl.prototype, 'currentTrial', {
  get,
  set(offset) {
    if (existsSync(process.env.SLOW_WHILE))
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
    set.call(this, offset);
  },
});
