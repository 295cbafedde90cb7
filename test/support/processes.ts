import { spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { MAIN, spawnService } from '../../bench/support/service.ts';
import { labClient } from './experiments.ts';
import { testFolder } from './folders.ts';
import { serviceForTest } from './service.ts';

/** The built service as a process, killed when the test ends. */
export async function processForTest(env, wrapper = []) {
  const service = await spawnService({ THREADS: '1', ...env }, wrapper);
  onTestFinished(() => service.stop('SIGKILL'));
  return { ...service, lab: labClient(service) };
}

/** For runs that end by themselves. */
export function runCommand(args, env = {}) {
  return spawnSync(process.execPath, [MAIN, ...args], {
    env: { PATH: process.env.PATH, ...env },
    encoding: 'utf8',
    timeout: 60_000,
  });
}

/**
 * Nodes started with `env` idle at each step of a trial until `hurry`, so that on any machine an experiment
 * lasts long enough to be interrupted, and costs next to no CPU.
 */
export function slowTrials() {
  const SLOW_WHILE = join(testFolder(), 'slow');
  writeFileSync(SLOW_WHILE, '');
  const NODE_OPTIONS = `--import=${new URL('slow-trials.mjs', import.meta.url)}`;
  return { env: { SLOW_WHILE, NODE_OPTIONS }, hurry: () => rmSync(SLOW_WHILE) };
}

/** 540 trials, some solved and some not. */
export const STUDY = {
  puzzles: ['sato-1', 'sato-106', 'ai-escargot'],
  algorithms: ['nb-coin', { name: 'ga-ox', objective: 'row-column' }, 'annealing'],
  runs: 60,
  budget: 1500,
  seed: 77,
};

let undisturbed;

/** The results of STUDY on SQLite, with nothing in its way. */
export function undisturbedResults() {
  undisturbed ??= serviceForTest()
    .then(labClient)
    .then(async (lab) => lab.results((await lab.run(STUDY)).id));
  return undisturbed;
}

/** Waits until more trials are stored than now. */
export async function moreProgress(lab, id) {
  const { completed } = (await lab.get(id)).progress;
  return lab.until(id, ({ progress }) => progress.completed > completed);
}
