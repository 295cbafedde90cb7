// npm run tune [-- BANK_FILE...]: chooses default parameters, with the same effort for every algorithm.
import type { Report } from '../src/contracts/report.ts';
import { Rng } from '../src/random/rng.ts';
import { BUILT_IN } from '../src/sudoku/algorithms/built-in.ts';
import type { Algorithm, Params } from '../src/sudoku/search/algorithm.ts';
import { grouped } from '../src/text/wording.ts';
import { puzzlesIn, runExperiment } from './support/lab.ts';
import { bankFiles, printTable } from './support/measure.ts';
import { call, withService } from './support/service.ts';

/** Successive halving: each round runs the best of the last on more puzzles, once each, with the default budget. */
const ROUNDS = [
  { candidates: 64, puzzles: 60 },
  { candidates: 16, puzzles: 240 },
  { candidates: 4, puzzles: 1000 },
];
const SETTING = { populationSize: 100, encoding: 'block' } as const;

interface Score {
  candidate: Params;
  solved: number;
  ert: number;
  /** Separates candidates that solve nothing. */
  medianPenalty: number;
}

function drawCandidates({ tuning }: Algorithm, rng: Rng): Params[] {
  const distinct = new Map<string, Params>();
  for (let tries = 0; tries < 10_000 && distinct.size < ROUNDS[0].candidates; tries++) {
    const picks = Object.entries(tuning).map(([param, values]) => [param, values[rng.below(values.length)]]);
    distinct.set(JSON.stringify(picks), Object.fromEntries(picks));
  }
  return [...distinct.values()];
}

/** Best first. */
async function compare(
  url: string,
  name: string,
  candidates: Params[],
  puzzles: string[],
  seed: number,
): Promise<Score[]> {
  const algorithms = candidates.map((params, i) => ({ name, label: String(i), params }));
  const { id } = await runExperiment(url, { puzzles, algorithms, ...SETTING, runs: 1, seed });
  const { overall } = await call<Report>(`${url}/sudoku/experiments/${id}/report?limit=1`);
  const scores = (overall?.algorithms ?? []).map(({ solved, ert, convergenceCurve }, i) => ({
    candidate: candidates[i],
    solved,
    ert: ert ?? Number.MAX_VALUE,
    medianPenalty: convergenceCurve[convergenceCurve.length - 1].median,
  }));
  return scores.sort((a, b) => a.ert - b.ert || a.medianPenalty - b.medianPenalty);
}

async function tune(
  url: string,
  algorithm: Algorithm,
  training: string[],
  heldOut: string[],
): Promise<string[]> {
  const { name } = algorithm;
  let candidates = drawCandidates(algorithm, new Rng(1));
  let scores: Score[] = [];
  for (const [round, size] of ROUNDS.entries()) {
    scores = await compare(
      url,
      name,
      candidates.slice(0, size.candidates),
      training.slice(0, size.puzzles),
      round,
    );
    candidates = scores.map(({ candidate }) => candidate);
  }
  const [unseen] = await compare(url, name, candidates.slice(0, 1), heldOut, ROUNDS.length);
  const shown = ({ solved, ert }: Score): string =>
    `${grouped(solved)}; ${solved ? grouped(Math.round(ert)) : '–'}`;
  const choice = Object.entries(candidates[0]).map(([param, value]) => `${param} ${value}`);
  return [`\`${name}\``, choice.join(', '), shown(scores[0]), shown(unseen)];
}

const files = process.argv.length > 2 ? process.argv.slice(2) : bankFiles();
if (files.length === 0) throw new Error('Name one or more Puzzle Bank files: npm run tune -- FILE...');

await withService({}, async ({ url }) => {
  const puzzles = await puzzlesIn(url, files, 2000);
  new Rng(1).shuffle(puzzles);
  const [training, heldOut] = [puzzles.slice(0, puzzles.length >> 1), puzzles.slice(puzzles.length >> 1)];
  const rows = [];
  for (const algorithm of BUILT_IN.filter(({ tuning }) => Object.keys(tuning).length > 0)) {
    rows.push(await tune(url, algorithm, training, heldOut));
    console.error(rows[rows.length - 1].join(' | '));
  }
  const columns = [
    `Solved of ${grouped(training.length)} for tuning; ERT`,
    `Solved of ${grouped(heldOut.length)} held out; ERT`,
  ];
  printTable('Tuned parameters', ['Algorithm', 'Choice', ...columns], rows);
});
