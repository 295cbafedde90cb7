import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe } from 'vitest';

/** A `describe` for suites that need a program. Without it they skip, except in CI, which installs it. */
export function describeNeeding(what: string, present: boolean, isRequired = Boolean(process.env.CI)) {
  return (name: string, suite: () => void) => {
    if (present) return describe(name, suite);
    if (isRequired) throw new Error(`"${name}" needs ${what}, and CI must run it`);
    process.stderr.write(`Skipping "${name}": it needs ${what}.\n`);
    return describe.skip(`${name} (needs ${what})`, () => {});
  };
}

const SHARED_DATA = new URL('../../../shared/data/', import.meta.url);

/** Reference data that is not ours to publish, so not even CI can demand it. */
export const describeWithSharedData = describeNeeding('../shared', existsSync(SHARED_DATA), false);
const sharedPath = (path: string) => fileURLToPath(new URL(path, SHARED_DATA));
export const sharedFile = (path: string) => readFileSync(sharedPath(path));
export const sharedJson = (path: string) => JSON.parse(sharedFile(path).toString());
