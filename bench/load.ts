// How the service answers while it is busy, and with a large experiment stored.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Experiment } from '../src/contracts/experiments.ts';
import type { Report } from '../src/contracts/report.ts';
import { durationMs, ENDLESS, runExperiment, submit } from './support/lab.ts';
import { figure, median, percentile, printTable, timed } from './support/measure.ts';
import { QUICK_REQUESTS } from './support/quick-requests.ts';
import { call, type ServiceProcess, withService } from './support/service.ts';

const CLIENTS = 4;
const LOAD_MS = 15_000;
const LOADS = {
  experiments: ENDLESS,
  // These store the most: thousands of trials a second, each with an archive.
  'tiny trials': { ...ENDLESS, objective: 'bands-stacks', budget: 500, runs: 250_000 },
};
const LONG_TRIALS = { ...ENDLESS, algorithms: ['random'], budget: 1e9 };

export async function run(): Promise<void> {
  await withService({ LOG_LEVEL: 'info' }, async (service) => {
    for (const [load, request] of Object.entries(LOADS)) await quickWhileBusy(service, load, request);
    await longTrials(service.url);
  });
  await withService({}, largeExperiment);
}

async function quickWhileBusy({ url }: ServiceProcess, load: string, request: object): Promise<void> {
  const requests = Object.entries(QUICK_REQUESTS);
  for (let i = 0; i < 100; i++) await Promise.all(requests.map(([, send]) => send(url)));
  const { id } = await submit(url, request);
  const times = requests.map((): number[] => []);
  const end = Date.now() + LOAD_MS;
  const client = async (): Promise<void> => {
    while (Date.now() < end) {
      for (const [i, [, send]] of requests.entries()) times[i].push((await timed(() => send(url))).ms);
    }
  };
  await Promise.all(Array.from({ length: CLIENTS }, client));
  assert.equal((await call<Experiment>(`${url}/sudoku/experiments/${id}/cancel`, {})).status, 'cancelled');
  const rows = requests.map(([name], i) => [
    `\`${name}\``,
    times[i].length,
    median(times[i]),
    percentile(times[i], 0.99),
  ]);
  printTable(
    `Quick routes while ${load} fill every thread, ${CLIENTS} clients`,
    ['Route', 'Requests', 'Median ms', 'p99 ms'],
    rows,
  );
}

async function longTrials(url: string): Promise<void> {
  const waits = await newcomerWaits(url);
  printTable(
    'While trials of 10⁹ evaluations fill every thread',
    ['Measure', 'ms'],
    [
      ['A newcomer of one tiny trial is done: median', median(waits)],
      [`… slowest of ${waits.length}`, Math.max(...waits)],
      ['A cancelled trial has stopped', await cancelMs(url)],
    ],
  );
}

async function newcomerWaits(url: string): Promise<number[]> {
  const { id } = await submit(url, LONG_TRIALS);
  const waits: number[] = [];
  for (let i = 0; i < 10; i++) {
    await sleep(100 + 50 * i);
    waits.push(
      durationMs(await runExperiment(url, { puzzles: ['controlled-18'], algorithms: ['nhbsa'], runs: 1 })),
    );
  }
  await call(`${url}/sudoku/experiments/${id}/cancel`, {});
  return waits;
}

async function cancelMs(url: string): Promise<number> {
  const isIdle = async (): Promise<boolean> =>
    (await (await fetch(`${url}/metrics`)).text()).includes('{pool="experiments"} 0');
  const { id } = await submit(url, LONG_TRIALS);
  await sleep(1000);
  const { ms } = await timed(async () => {
    await call(`${url}/sudoku/experiments/${id}/cancel`, {});
    while (!(await isIdle())) await sleep(5);
  });
  return ms;
}

async function largeExperiment(service: ServiceProcess): Promise<void> {
  const request = {
    puzzles: ['sato-1', 'sato-11', 'sato-27', 'sato-29', 'sato-77'],
    budget: 1000,
    runs: 5000,
  };
  let experiment = await submit(service.url, request);
  const address = `${service.url}/sudoku/experiments/${experiment.id}`;
  const polls: number[] = [];
  while (experiment.finishedAt === null) {
    const { ms, result } = await timed(() => call<Experiment>(address));
    polls.push(ms);
    experiment = result;
    await sleep(10);
  }
  assert.equal(experiment.progress.completed, 100_000);
  const rows = [
    ['Running it', `${figure(durationMs(experiment) / 1000)} s`],
    [
      'A poll while it runs: median, p99',
      `${figure(median(polls))} ms, ${figure(percentile(polls, 0.99))} ms`,
    ],
  ];
  for (const format of ['csv', 'iohanalyzer', 'jsonl']) {
    const before = service.memory().current;
    const { ms, result } = await timed(() => download(service, `${address}/export?format=${format}`));
    assert.ok(result.lines >= 100_000);
    const memory = `memory ${figure(before)} MB before, ${figure(result.peak)} MB at most`;
    rows.push([
      `Export as \`${format}\``,
      `${figure(result.bytes / 1e6)} MB in ${figure(ms / 1000)} s; ${memory}`,
    ]);
  }
  const report = await timed(() => call<Report>(`${address}/report`));
  assert.equal(report.result.overall?.algorithms[0].runs, 25_000);
  printTable(
    'An experiment of 100,000 trials',
    ['Measure', 'Result'],
    [...rows, ['Its report', `${figure(report.ms / 1000)} s`]],
  );
}

async function download(
  service: ServiceProcess,
  address: string,
): Promise<{ bytes: number; lines: number; peak: number }> {
  const seen = { bytes: 0, lines: 0, peak: 0 };
  for await (const chunk of (await fetch(address)).body ?? []) {
    seen.bytes += chunk.length;
    for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) seen.lines++;
    seen.peak = Math.max(seen.peak, service.memory().current);
  }
  return seen;
}
