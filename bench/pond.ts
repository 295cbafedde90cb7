import { deepStrictEqual, ok, strictEqual } from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import type { CasesReply, ExpectationReply } from '../src/contracts/pond.ts';
import { reduceToBasins } from '../src/pond/basins.ts';
import { writeContest } from '../src/pond/contest.ts';
import { FORMS } from '../src/pond/expectation.ts';
import {
  MAX_CAPACITY,
  MAX_COLUMNS,
  MAX_EXACT_CAPACITY,
  MAX_FILE_COST,
  MAX_SIMULATION_COST,
} from '../src/pond/limits.ts';
import { CONTEST_MODULUS, MAX_MODULUS } from '../src/pond/modulus.ts';
import { Rng } from '../src/random/rng.ts';
import { median, printTable, ratio, reference, timed } from './support/measure.ts';
import { withService } from './support/service.ts';

const BASELINE_PONDS = 50;
const WARM_UP_PONDS = 500;
const ROUNDS = 21;
const WARM_UP_ROUNDS = 10;

/** Runs the reference program as it is, then times its two functions on the same ponds with its memo warm. */
const BASELINE_DRIVER = `
import contextlib, io, json, sys, time
job = json.load(sys.stdin)
sys.stdin, output, program = io.StringIO(job['file']), io.StringIO(), {}
start = time.perf_counter()
with contextlib.redirect_stdout(output):
    exec(job['program'], program)
middle = time.perf_counter()
fractions = [program['calculate_expectation'](depths) for depths in job['ponds']]
end = time.perf_counter()
print(json.dumps({
    'output': output.getvalue(), 'fileMs': (middle - start) * 1000, 'exactMs': (end - middle) * 1000,
    'fractions': [[str(it.numerator), str(it.denominator)] for it in fractions]}))
`;

interface Baseline {
  output: string;
  fileMs: number;
  exactMs: number;
  fractions: [string, string][];
}

export async function run(): Promise<void> {
  await againstBaseline();
  await otherModuli();
  await largePonds();
  await costliestRequests();
}

async function againstBaseline(): Promise<void> {
  const article = reference('seeds/000_cd6a99ddd0e2ad94.txt');
  if (!article) return;
  const source = readFileSync(article, 'utf8');
  const program = source.slice(source.indexOf('from fractions import'));
  const ponds = contestPonds(BASELINE_PONDS, 1);
  const file = writeContest(ponds);
  const input = JSON.stringify({ program, file, ponds });
  const baseline: Baseline = JSON.parse(
    execFileSync('python3', ['-c', BASELINE_DRIVER], { input, encoding: 'utf8' }),
  );

  await withService({}, async ({ url }) => {
    const route = `${url}/pond/expectation`;
    const fractions = async (batch: number[][]): Promise<unknown[]> => {
      const found = [];
      for (const depths of batch) {
        const reply: ExpectationReply = JSON.parse(await post(route, { depths, forms: ['exact'] }));
        found.push([reply.numerator, reply.denominator]);
      }
      return found;
    };
    // The service keeps no answers. Other ponds warm up its compiled code.
    const others = contestPonds(WARM_UP_PONDS, 2);
    for (let round = 0; round < WARM_UP_ROUNDS; round++) {
      await fractions(others);
      await post(route, writeContest(others));
    }
    const exactMs = await medianMs(() => fractions(ponds), baseline.fractions);
    const fileMs = await medianMs(() => post(route, file), baseline.output);
    const row = (name: string, python: number, service: number): (string | number)[] => [
      name,
      python / ponds.length,
      service / ponds.length,
      python / service,
    ];
    printTable(
      `Pond: ${ponds.length} ponds of 30 columns, five basins and capacity above 300, through HTTP`,
      ['Job', 'Python, ms a pond', 'Service, ms a pond', 'Times faster'],
      [
        row('exact fraction, a request each', baseline.exactMs, exactMs),
        row('contest file', baseline.fileMs, fileMs),
      ],
    );
  });
}

/** The moduli take turns, so that a busy spell on the machine slows them alike. */
async function otherModuli(): Promise<void> {
  const file = writeContest(contestPonds(WARM_UP_PONDS, 3));
  await withService({}, async ({ url }) => {
    const route = `${url}/pond/expectation`;
    const exact: CasesReply = JSON.parse(await post(`${route}?forms=exact`, file, 'application/json'));
    const moduli = [CONTEST_MODULUS, 998_244_353, 10_007, MAX_MODULUS];
    const times = moduli.map((): number[] => []);
    for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
      for (const [at, modulus] of moduli.entries()) {
        const { ms, result } = await timed(() => post(`${route}?modulus=${modulus}`, file));
        if (round >= 0) times[at].push(ms);
        const residues = result.match(/\d+$/gm) ?? [];
        for (const [i, { numerator = '', denominator = '' }] of exact.cases.entries())
          strictEqual((BigInt(numerator) - BigInt(denominator) * BigInt(residues[i])) % BigInt(modulus), 0n);
      }
    }
    printTable(
      `Pond: a contest file of ${WARM_UP_PONDS} such ponds under other moduli (target: 0.7× the contest's speed)`,
      ['Modulus', 'ms a file', "Of the contest's speed"],
      moduli.map((modulus, at) => [
        `${modulus}`,
        median(times[at]),
        ratio(median(times[at].map((ms, round) => times[0][round] / ms))),
      ]),
    );
  });
}

async function largePonds(): Promise<void> {
  const file = reference('data/pond/large.json');
  if (!file) return;
  const rows = [];
  for (const { depths, capacity, basins, residue, value } of JSON.parse(readFileSync(file, 'utf8'))) {
    for (const form of FORMS.filter((it) => it !== 'exact' || capacity <= MAX_EXACT_CAPACITY)) {
      const { body, ms, peak } = await onFreshService('expectation', { depths, forms: [form] });
      const reply = JSON.parse(body);
      if (form === 'float') ok(Math.abs(reply.value / value - 1) < 1e-9);
      else if (form === 'modular') strictEqual(reply.residue, residue);
      else
        strictEqual(
          (BigInt(reply.numerator) - BigInt(reply.denominator) * BigInt(residue)) % 1_000_000_007n,
          0n,
        );
      rows.push([`${depths.length}`, `${basins}`, `${capacity}`, form, ms, peak]);
    }
  }
  printTable(
    'Pond: large ponds, each the first request to a new service',
    ['Columns', 'Basins', 'Capacity', 'Form', 'ms', 'Peak MB'],
    rows,
  );
}

async function costliestRequests(): Promise<void> {
  const widest = evenBasins(MAX_COLUMNS, 4000, MAX_CAPACITY);
  const trials = MAX_SIMULATION_COST / (MAX_COLUMNS + MAX_CAPACITY);
  const requests: [string, string, unknown][] = [
    [
      'exact, 10,000 columns, 2,000 basins',
      'expectation',
      { depths: evenBasins(MAX_COLUMNS, 2000, MAX_EXACT_CAPACITY) },
    ],
    ['modular and float, 4,000 basins', 'expectation', { depths: widest }],
    [
      'contest file, five such ponds',
      'expectation',
      writeContest(Array(MAX_FILE_COST / MAX_CAPACITY ** 2).fill(widest)),
    ],
    [
      'distribution with H and S',
      'distribution',
      { depths: evenBasins(6, 3, MAX_EXACT_CAPACITY), counts: true },
    ],
    ['simulation', 'simulation', { depths: widest, trials }],
    ['diagram', 'diagram', { depths: widest }],
  ];
  const rows = [];
  for (const [name, route, body] of requests) {
    const { ms, peak } = await onFreshService(route, body);
    rows.push([name, ms, peak]);
  }
  printTable('Pond: requests at the limits', ['Request', 'ms', 'Peak MB'], rows);
}

/** Random shuffles of 1 … 30, kept when they have five basins and a capacity above 300. */
function contestPonds(count: number, seed: number): number[][] {
  const rng = new Rng(seed);
  const ponds: number[][] = [];
  while (ponds.length < count) {
    const depths = Array.from({ length: 30 }, (_, i) => i + 1);
    rng.shuffle(depths);
    const { basins, capacity } = reduceToBasins(depths);
    if (basins.length === 5 && capacity > 300) ponds.push(depths);
  }
  return ponds;
}

/** Basins of nearly equal capacity, each one deep column and then ridges. */
function evenBasins(columns: number, basins: number, capacity: number): number[] {
  const share = (total: number, i: number): number =>
    Math.floor((total * (i + 1)) / basins) - Math.floor((total * i) / basins);
  return Array.from({ length: basins }, (_, i) => {
    const lip = basins - i;
    return [...Array(share(columns, i) - 1).fill(lip), lip + share(capacity, i)];
  }).flat();
}

async function medianMs(work: () => Promise<unknown>, expected: unknown): Promise<number> {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const { ms, result } = await timed(work);
    deepStrictEqual(result, expected);
    times.push(ms);
  }
  return median(times);
}

function onFreshService(route: string, body: unknown): Promise<{ body: string; ms: number; peak: number }> {
  return withService({}, async ({ url, memory }) => {
    const { ms, result } = await timed(() => post(`${url}/pond/${route}`, body));
    return { body: result, ms, peak: memory().peak };
  });
}

const agent = new Agent({ keepAlive: true });

/** Text goes as a file and anything else as JSON. `fetch` would add its own time to the shortest requests. */
function post(url: string, body: unknown, accept = '*/*'): Promise<string> {
  const isFile = typeof body === 'string';
  const headers = { 'content-type': isFile ? 'text/plain' : 'application/json', accept };
  return new Promise((resolve, reject) => {
    request(url, { method: 'POST', agent, headers }, (response) => {
      let reply = '';
      response.setEncoding('utf8').on('data', (chunk) => {
        reply += chunk;
      });
      response.on('end', () => (response.statusCode === 200 ? resolve(reply) : reject(new Error(reply))));
    })
      .on('error', reject)
      .end(isFile ? body : JSON.stringify(body));
  });
}
