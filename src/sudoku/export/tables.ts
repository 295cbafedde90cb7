import { counted, grouped } from '../../text/wording.ts';
import { type FriedmanTest, type PairwiseTest, SIGNIFICANCE_LEVEL } from '../study/comparisons.ts';
import { type Design, isPropagating, totalTrials } from '../study/design.ts';
import type { Measures } from '../study/measures.ts';
import type { Overall, Report } from '../study/report.ts';
import type { Markup } from './markup.ts';

const NONE = '–';

const whole = (value: number | null, absent = NONE): string =>
  value === null ? absent : grouped(Math.round(value));
const fixed = (value: number | null, digits = 2): string => value?.toFixed(digits) ?? NONE;
const percent = (share: number): string => (100 * share).toFixed(1);
const pValue = (p: number): string => (p < 0.001 ? '< 0.001' : p.toFixed(3));
const nameOf = ({ algorithm, propagating }: Measures): string => (propagating ? `${algorithm}†` : algorithm);

/** What the tables say of the experiment beside its design. */
interface Heading {
  engineVersion: number;
  progress: { completed: number };
}

/** One page of a report as tables for a paper. The pages of a report, joined, make one document. */
export function writeTables(markup: Markup, design: Design, report: Report, heading: Heading): string {
  const { overall } = report;
  const opening = overall
    ? [
        markup.preamble,
        settings(markup, design, heading),
        markup.heading('All puzzles'),
        pooling(markup, design, overall),
        overall.pooled.runs > 0 ? measureTables(markup, overall.algorithms) : '',
        overall.friedman ? rankTable(markup, overall.friedman) : '',
      ]
    : [];
  const puzzles = report.puzzles.flatMap(({ puzzle, rating, algorithms, pairwise }) => [
    markup.heading(`Puzzle ${puzzle}${rating === null ? '' : `, rated ${rating}`}`),
    measureTables(markup, algorithms),
    pairwise.length > 0 ? pairwiseTable(markup, pairwise) : '',
  ]);
  return [...opening, ...puzzles].join('');
}

function settings(markup: Markup, design: Design, { engineVersion, progress }: Heading): string {
  const finished = progress.completed;
  const total = totalTrials(design);
  const sentences = [
    `Runs: ${grouped(design.runs)} of each algorithm on ${counted(design.puzzles.length, 'puzzle')}.`,
    finished < total && `Incomplete: ${grouped(finished)} of ${counted(total, 'trial')} have finished.`,
    `Budget ${grouped(design.budget)}, population ${grouped(design.populationSize)}, preprocess ${design.preprocess},`,
    `seed ${design.seed}, engine version ${engineVersion}.`,
    'Intervals are 95%: Wilson for rates, bootstrap for ERT.',
    'Pairs are tested by Mann–Whitney U with Holm’s adjustment; A12 below 0.5 favours A.',
    design.algorithms.some(isPropagating) &&
      '† propagates constraints, so compare it by time, not by evaluations.',
  ];
  const rows = design.algorithms.map(({ label, name, encoding, objective, params }) => {
    const listed = Object.entries(params).map(([param, value]) => `${param} ${value}`);
    return `Algorithm ${label}: ${name}, ${encoding}, ${objective}; ${listed.join(', ')}.`;
  });
  return (
    markup.heading('Settings') + [sentences.filter(Boolean).join(' '), ...rows].map(markup.paragraph).join('')
  );
}

function pooling(markup: Markup, design: Design, { pooled: { runs, puzzles } }: Overall): string {
  if (runs === design.runs * design.puzzles.length) return '';
  return markup.paragraph(
    runs === 0
      ? 'No run has been finished by every algorithm, so nothing is pooled.'
      : `Only what every algorithm has finished is pooled: ${counted(runs, 'run')} of each, on ${counted(puzzles, 'puzzle')}.`,
  );
}

function measureTables(markup: Markup, algorithms: Measures[]): string {
  const success = algorithms.map((row) => {
    const { solutionRateInterval: rate, ertInterval: ert, evaluationsToSolution: spent } = row;
    return [
      nameOf(row),
      `${grouped(row.solved)}/${grouped(row.runs)}`,
      `${percent(row.solutionRate)} (${percent(rate.low)}–${percent(rate.high)})`,
      row.ert === null ? NONE : `${whole(row.ert)} (${whole(ert.low, '∞')}–${whole(ert.high, '∞')})`,
      spent ? `${whole(spent.median)} (${whole(spent.q1)}–${whole(spent.q3)})` : NONE,
      fixed(row.msPerSolution),
    ];
  });
  const best = algorithms.flatMap((row) => {
    if (!row.best) return [];
    const { penalty, validGroups, duplicateExcess, worstGroup } = row.best.metrics;
    return [
      [
        nameOf(row),
        ...[penalty, validGroups, duplicateExcess, worstGroup].map(grouped),
        fixed(row.best.runtimeMs),
      ],
    ];
  });
  const fronts = algorithms
    .filter(({ archiveSize }) => archiveSize !== null)
    .map((row) => [
      nameOf(row),
      fixed(row.convergence),
      fixed(row.spread),
      fixed(row.archiveSize, 1),
      fixed(row.nonDominatedShare),
    ]);
  return [
    markup.table(['Algorithm', 'Solved', 'Rate, %', 'ERT', 'Median (quartiles)', 'ms/solution'], success, 1),
    markup.table(
      ['Best board', 'Penalty', 'Valid groups', 'Duplicate excess', 'Worst group', 'Time, ms'],
      best,
      1,
    ),
    fronts.length > 0
      ? markup.table(['Archive', 'Convergence', 'Spread', 'Size', 'Non-dominated share'], fronts, 1)
      : '',
  ].join('');
}

function rankTable(markup: Markup, { puzzles, statistic, p, meanRanks, comparable }: FriedmanTest): string {
  if (!comparable) {
    return markup.paragraph(
      'The algorithms are not ranked, because those marked † count evaluations differently.',
    );
  }
  const rows = meanRanks.map(({ algorithm, meanRank }) => [algorithm, fixed(meanRank)]);
  const significance = p < 0.001 ? pValue(p) : `= ${pValue(p)}`;
  const result = `Friedman test over ${counted(puzzles, 'puzzle')}, ranked by ERT: statistic ${fixed(statistic)}, p ${significance}.`;
  return markup.paragraph(result) + markup.table(['Algorithm', 'Mean rank'], rows, 1);
}

function pairwiseTable(markup: Markup, tests: PairwiseTest[]): string {
  const rows = tests.map(({ a, b, u, pAdjusted, a12, better, comparable }) => {
    if (!comparable) return [a, b, 'not comparable†', NONE, NONE, NONE];
    return [a, b, better ?? NONE, grouped(u), pValue(pAdjusted), fixed(a12)];
  });
  return markup.table(['A', 'B', `Better at ${SIGNIFICANCE_LEVEL}`, 'U', 'Adjusted p', 'A12'], rows, 3);
}
