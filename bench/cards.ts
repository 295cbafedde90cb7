import { fork } from 'node:child_process';
import { once } from 'node:events';
import autocannon from 'autocannon';
import { checkHand } from '../test/oracles/cards.ts';
import { roomLatencies } from './rooms.ts';
import { figure, median, printTable, timed } from './support/measure.ts';
import { withService } from './support/service.ts';

const ROUNDS = 5;
const LOAD = { connections: 32, duration: 2 };
const RANDOM = '/cards/random?n=3&k=3';

export async function run(): Promise<void> {
  await drawingRates();
  await requestRates();
  await printingTimes();
  await roomLatencies();
}

async function drawingRates(): Promise<void> {
  const built = new URL('../dist/workers/tasks/cards.js', import.meta.url).href;
  const { randomJson }: typeof import('../workers/tasks/cards.ts') = await import(built);
  const rows: (string | number)[][] = [];
  for (const [side, count] of [
    [2, 10_000],
    [3, 10_000],
    [5, 10_000],
    [30, 100],
  ]) {
    const rates: number[] = [];
    for (let seed = 0; seed < 3 * ROUNDS; seed++) {
      const { ms, result } = await timed(() => randomJson({ n: side, k: side, theme: 'text', count, seed }));
      rates.push((1000 * count) / ms);
      // The checker is far slower than the drawing, so it sees the first hundredth.
      const { items, cards } = JSON.parse(result);
      if (cards.length !== count) throw new Error(`asked for ${count} cards and got ${cards.length}`);
      checkHand({ items, cards: cards.slice(0, count / 100) });
    }
    rows.push([`n = k = ${side}`, median(rates), side === 3 ? '200,000' : '']);
  }
  printTable(
    'Cards: drawn, numbered and written as JSON on one thread',
    ['Size', 'Cards a second', 'Target'],
    rows,
  );
}

async function requestRate(url: string): Promise<number> {
  const { errors, non2xx, requests, duration } = await autocannon({ url, ...LOAD });
  if (errors + non2xx > 0) throw new Error(`${url}: ${errors} errors and ${non2xx} refusals`);
  return requests.total / duration;
}

/** The servers take turns, so that a busy spell on the machine slows them alike. */
async function requestRates(): Promise<void> {
  const empties = [[], ['log']].map((args) =>
    fork(new URL('./empty-route.js', import.meta.url), args, { execArgv: [], silent: true }),
  );
  try {
    for (const { stdout } of empties) stdout?.resume();
    const [[emptyUrl], [loggingUrl]] = await Promise.all(empties.map((empty) => once(empty, 'message')));
    await withService({ LOG_LEVEL: 'error' }, (quiet) =>
      withService({ LOG_LEVEL: 'info' }, async (logging) => {
        const targets = [
          { name: 'Empty Fastify route', log: 'none', url: String(emptyUrl) },
          { name: 'Empty Fastify route', log: '`info`', url: String(loggingUrl) },
          { name: '`/health`: the frame alone', log: '`error`', url: `${quiet.url}/health` },
          { name: `\`${RANDOM}\``, log: '`error`', url: quiet.url + RANDOM },
          { name: `\`${RANDOM}\``, log: '`info`, the default', url: logging.url + RANDOM },
        ].map((target) => ({ ...target, rates: [] as number[] }));
        for (let round = 0; round < ROUNDS; round++) {
          for (const { url, rates } of targets) rates.push(await requestRate(url));
          for (const { url } of [quiet, logging]) checkHand(await (await fetch(url + RANDOM)).json());
        }
        printTable(
          `Cards: requests over ${LOAD.connections} connections (target: 0.4× the empty route)`,
          ['Route', 'Log level', 'Requests a second', 'Of the empty route'],
          targets.map(({ name, log, rates }) => {
            const ratio = median(rates.map((rate, round) => rate / targets[0].rates[round]));
            return [name, log, median(rates), `${figure(ratio)}×`];
          }),
        );
      }),
    );
  } finally {
    for (const empty of empties) empty.kill();
  }
}

async function printingTimes(): Promise<void> {
  const rows: (string | number)[][] = [];
  for (const [theme, size, backs, target] of [
    ['text', 60, false, 1000],
    ['shapes', 60, false, 1000],
    ['things', 60, true, 500],
    ['shapes', 1000, false, ''],
  ] as const) {
    // A new service for each deck, so that its first request pays for loading the font and PDFKit.
    await withService({}, async ({ url }) => {
      const times: number[] = [];
      for (let seed = 0; seed <= ROUNDS; seed++) {
        const deck = `${url}/cards/deck?n=3&k=3&format=pdf&theme=${theme}&size=${size}&backs=${backs}&seed=${seed}`;
        const { ms, result } = await timed(async () => (await fetch(deck)).text());
        // Nine cards a sheet, two sheets of items, and the key.
        const pages = result.match(/\/Type \/Page\n/g)?.length ?? 0;
        if (pages < (Math.ceil(size / 9) + 2) * (backs ? 2 : 1) + 1)
          throw new Error(`${deck} gave ${pages} pages`);
        times.push(ms);
      }
      rows.push([
        `${size} cards, ${theme}${backs ? ', with backs' : ''}`,
        times[0],
        median(times.slice(1)),
        target,
      ]);
    });
  }
  printTable(
    'Cards: a PDF deck at n = k = 3',
    ['Deck', 'First request, ms', 'Later, ms', 'Target, ms'],
    rows,
  );
}
