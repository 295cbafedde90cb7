import { deepStrictEqual, equal } from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '../src/contracts/common.ts';
import { Rng } from '../src/random/rng.ts';
import type { SetPuzzle } from '../src/sudoku/sets/chunks.ts';
import { printTable, timed } from './support/measure.ts';
import { call, withService } from './support/service.ts';

const RECORDS = 300_000;
const SOLUTION = '534678912672195348198342567859761423426853791713924856961537284287419635345286179';

/** Records in the Puzzle Bank's layout: one solution, relabelled and two thirds erased. */
function generateRecords(): SetPuzzle[] {
  const rng = new Rng(1);
  const digits = [...'123456789'];
  return Array.from({ length: RECORDS }, () => {
    rng.shuffle(digits);
    const puzzle = Array.from(SOLUTION, (digit) => (rng.below(3) ? '0' : digits[+digit - 1])).join('');
    return {
      id: createHash('sha1').update(puzzle).digest('hex').slice(0, 12),
      puzzle,
      size: 9,
      rating: (12 + rng.below(80)) / 10,
    };
  });
}

async function slowestHealthCheck(url: string, until: Promise<unknown>): Promise<number> {
  let slowest = 0;
  const done = until.then(() => true);
  while (!(await Promise.race([done, sleep(5, false)]))) {
    slowest = Math.max(slowest, (await timed(() => call(`${url}/health`))).ms);
  }
  return slowest;
}

/** The peak memory of a fresh service that is sent these bodies at once. */
async function peakFor(bodies: (Blob | FormData)[], count: number): Promise<number> {
  return withService({}, async ({ url, memory }) => {
    const send = async (body: Blob | FormData): Promise<unknown> =>
      (await fetch(`${url}/sudoku/puzzle-sets`, { method: 'POST', body })).json();
    for (const reply of await Promise.all(bodies.map(send))) equal((reply as { count: number }).count, count);
    return memory().peak;
  });
}

async function largestUploads(records: SetPuzzle[]): Promise<(string | number)[][]> {
  const count = 1_340_000;
  const lines = Array.from(
    { length: count },
    (_, i) => `${(i * 7919).toString(16).padStart(12, '0')} ${records[i % RECORDS].puzzle}  2.5\n`,
  );
  const file = new Blob([lines.join('')]);
  const form = new FormData();
  form.append('file', file);
  return [
    ['Peak memory for a file of 128 MB, MB', await peakFor([file], count)],
    ['Peak memory for two such forms at once, MB', await peakFor([form, form], count)],
  ];
}

export async function run(): Promise<void> {
  const records = generateRecords();
  const body = new Blob([
    records.map(({ id, puzzle, rating }) => `${id} ${puzzle} ${rating?.toFixed(1).padStart(4)}\n`).join(''),
  ]);
  await withService({}, async ({ url, memory }) => {
    const idle = memory().current;
    const uploading = timed(() => fetch(`${url}/sudoku/puzzle-sets`, { method: 'POST', body }));
    const health = await slowestHealthCheck(url, uploading);
    const upload = await uploading;
    const { peak } = memory();
    equal(upload.result.status, 201);
    const puzzles = `${url}${upload.result.headers.get('location')}/puzzles?limit=1000`;

    const stored: SetPuzzle[] = [];
    for (let cursor: string | null = '0'; cursor !== null; ) {
      const page: Page<SetPuzzle> = await call(`${puzzles}&cursor=${cursor}`);
      stored.push(...page.items);
      cursor = page.nextCursor;
    }
    deepStrictEqual(stored, records);

    const sample = await timed(() => call<Page<SetPuzzle>>(`${puzzles}&minRating=8&sample=100&seed=1`));
    const ids = new Set(sample.result.items.map(({ id }) => id));
    equal(ids.size, 100);
    deepStrictEqual(
      sample.result.items,
      records.filter(({ id, rating }) => ids.has(id) && Number(rating) >= 8),
    );

    printTable(
      'Importing a Puzzle Bank file of 300,000 records',
      ['Measure', 'Value'],
      [
        ['File, MB', body.size / 2 ** 20],
        ['Upload to 201, s', upload.ms / 1000],
        ['Memory when idle, MB', idle],
        ['Peak memory, MB', peak],
        ['Slowest /health meanwhile, ms', health],
        ['Sample of 100 by rating, ms', sample.ms],
        ...(await largestUploads(records)),
      ],
    );
  });
}
