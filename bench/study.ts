// npm run study [-- BANK_FILE...]: do 2, 6 or 9 objectives beat one penalty? It prints the tables of docs/study.md.
import type { Measures, Report } from '../src/contracts/report.ts';
import { grouped } from '../src/text/wording.ts';
import { runExperiment, upload } from './support/lab.ts';
import { bankFiles, printTable } from './support/measure.ts';
import { call, withService } from './support/service.ts';

const ALGORITHMS = ['nb-coin', 'nhbsa', 'ga-ox'];
const BASELINE = 'penalty';
const OBJECTIVES = [BASELINE, 'row-column', 'bands-stacks', 'block-responsibility', 'digit-conflicts'];

function rowOf(measures: Measures, meanRank: number, { puzzles }: Report): string[] {
  const {
    algorithm: objective,
    solutionRate,
    solutionRateInterval: rate,
    ert,
    ertInterval,
    nonDominatedShare,
  } = measures;
  const percent = (share: number): string => (100 * share).toFixed(1);
  const thousands = (value: number | null): string =>
    value === null ? '∞' : grouped(Math.round(value / 1000));
  const verdicts = puzzles.map(
    ({ pairwise }) => pairwise.find(({ a, b }) => a === BASELINE && b === objective)?.better,
  );
  const count = (label: string): number => verdicts.filter((better) => better === label).length;
  return [
    `\`${objective}\``,
    `${percent(solutionRate)} (${percent(rate.low)}–${percent(rate.high)})`,
    `${thousands(ert)} (${thousands(ertInterval.low)}–${thousands(ertInterval.high)})`,
    meanRank.toFixed(2),
    objective === BASELINE ? '–' : `${count(objective)} / ${count(BASELINE)}`,
    nonDominatedShare?.toFixed(2) ?? '–',
  ];
}

const files = process.argv.length > 2 ? process.argv.slice(2) : bankFiles(['easy', 'medium']);
if (files.length === 0) throw new Error('Name one or more Puzzle Bank files: npm run study -- FILE...');

await withService({}, async ({ url }) => {
  const puzzleSet = { id: (await upload(url, files)).id, sample: 20 };
  for (const name of ALGORITHMS) {
    const algorithms = OBJECTIVES.map((objective) => ({ name, label: objective, objective }));
    const { id } = await runExperiment(url, {
      puzzleSet,
      algorithms,
      populationSize: 100,
      budget: 100_000,
      runs: 30,
      seed: 1,
    });
    const report = await call<Report>(`${url}/sudoku/experiments/${id}/report`);
    if (!report.overall?.friedman) throw new Error('The report has no test across puzzles.');
    const { algorithms: measures, friedman } = report.overall;
    printTable(
      `${name}: Friedman χ² = ${friedman.statistic.toFixed(1)}, p = ${friedman.p.toExponential(0)}`,
      [
        'Objective',
        'Solved, %',
        'ERT, thousands',
        'Mean rank',
        'Puzzles better / worse',
        'Non-dominated share',
      ],
      measures.map((row, i) => rowOf(row, friedman.meanRanks[i].meanRank, report)),
    );
  }
});
