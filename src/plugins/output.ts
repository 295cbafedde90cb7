import { writeSync } from 'node:fs';

const MAX_BYTES = 64 * 1024;

/** Passes what a plug-in prints to standard error at once, up to a limit, so that a flood fills no memory and no log. */
export function limitedOutput(): (text: string | Uint8Array) => void {
  let left = MAX_BYTES;
  return (text) => {
    if (left < 0) return;
    left -= Buffer.byteLength(text);
    try {
      writeSync(2, Buffer.from(left < 0 ? '[puzzle-lab: more output of a plug-in is dropped]\n' : text));
    } catch {
      // Standard error is full or closed, which is no reason to fail a trial.
    }
  };
}
