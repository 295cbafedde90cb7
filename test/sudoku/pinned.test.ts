// release-1-trials.json holds what release 1 gave. Its seeds must keep giving that, so the file never changes.
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { fingerprint, restartingTrial } from './pinned.ts';

const PINNED = JSON.parse(readFileSync(new URL('release-1-trials.json', import.meta.url), 'utf8'));

it('pins every algorithm, encoding, objective and preprocessing of release 1', () => {
  expect(Object.keys(PINNED)).toHaveLength((6 * 8 + 2 * 2) * 2 * 3);
});

it.each(Object.keys(PINNED))('%s gives the trials of release 1', (combination) => {
  expect(fingerprint(combination)).toBe(PINNED[combination]);
  // `random` learns nothing that a restart could make it forget.
  if (!combination.startsWith('random'))
    expect(restartingTrial(combination).trace).not.toEqual(restartingTrial(combination, 0).trace);
});
