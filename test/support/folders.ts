import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

export const scratchFolder = () => mkdtempSync(join(tmpdir(), 'puzzle-lab-'));

/** A folder that goes when the current test ends. */
export function testFolder() {
  const folder = scratchFolder();
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
