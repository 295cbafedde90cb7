// Preloaded into a service, it pauses at each step of a trial for as long as the file SLOW_WHILE exists.
import { existsSync } from 'node:fs';
import { BatchControl } from '../../dist/workers/batch-control.js';

const PAUSE_MS = 10;

const { get, set } = Object.getOwnPropertyDescriptor(BatchControl.prototype, 'evaluations');
Object.defineProperty(BatchControl.prototype, 'evaluations', {
  get,
  set(count) {
    if (existsSync(process.env.SLOW_WHILE))
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
    set.call(this, count);
  },
});
