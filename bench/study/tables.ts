import type { Measures, Report } from '../../src/contracts/report.ts';
import type { Tuning } from '../../src/contracts/tunings.ts';
import { figure, markdownTable } from '../support/measure.ts';
import { BASELINE, OBJECTIVES } from './design.ts';

/** One algorithm under one condition: a tuning for each objective, and the test of all the winners. */
export interface Comparison {
  title: string;
  tunings: Tuning[];
  overall: NonNullable<Report['overall']>;
}

const percent = (share: number): string => (100 * share).toFixed(0);
const orDash = (value: number | null): string => (value === null ? '–' : figure(value));

function testOf(
  { overall }: Comparison,
  objective: string,
): Comparison['overall']['pairwise'][number] | undefined {
  return overall.pairwise.find(({ b }) => b === objective);
}

/** The whole study in one table. */
export function overview(comparisons: Comparison[]): string {
  const rows = comparisons.map((comparison) => [
    comparison.title,
    ...comparison.overall.algorithms.map(({ algorithm: objective, solutionRate }) => {
      const better = testOf(comparison, objective)?.better;
      return `${percent(solutionRate)}${better ? (better === BASELINE ? ' ▼' : ' ▲') : ''}`;
    }),
  ]);
  const title = `Runs solved, %. ▲ beats \`${BASELINE}\` across the puzzles, and ▼ loses to it`;
  return markdownTable(title, ['', ...OBJECTIVES.map((objective) => `\`${objective}\``)], rows);
}

/** Each objective's measures, averaged over the algorithms of one condition. */
export function archives(title: string, comparisons: Comparison[]): string {
  const mean = (objective: number, of: (measures: Measures) => number | null): string => {
    const values = comparisons.map(({ overall }) => of(overall.algorithms[objective]));
    return values.includes(null) ? '–' : figure((values as number[]).reduce((a, b) => a + b) / values.length);
  };
  const fields = ['convergence', 'spread', 'archiveSize', 'nonDominatedShare'] as const;
  const rows = OBJECTIVES.map((objective, i) => [
    `\`${objective}\``,
    ...fields.map((field) => mean(i, (measures) => measures[field])),
    mean(i, ({ runtimeMs, runs }) => runtimeMs / runs),
  ]);
  const header = ['Objective', 'Convergence', 'Spread', 'Archive size', 'Non-dominated share', 'ms a run'];
  return markdownTable(`${title}: means over the algorithms`, header, rows);
}

export function details(comparison: Comparison): string {
  const { title, tunings, overall } = comparison;
  if (!overall.friedman) throw new Error('The report has no test across puzzles.');
  const { p, criticalDifference, meanRanks } = overall.friedman;
  const rows = overall.algorithms.map((measures, i) => {
    const { algorithm: objective, solutionRate, solutionRateInterval: rate, convergenceCurve } = measures;
    const test = testOf(comparison, objective);
    const { best, request } = tunings[i];
    const setting: Record<string, unknown> = { ...best, ...best?.params };
    return [
      `\`${objective}\``,
      Object.keys(request.space)
        .map((name) => setting[name])
        .join(', '),
      `${percent(solutionRate)} (${percent(rate.low)}–${percent(rate.high)})`,
      orDash(measures.ert),
      convergenceCurve[convergenceCurve.length - 1].median,
      meanRanks[i].meanRank.toFixed(2),
      test ? `${test.losses} / ${test.wins}` : '–',
      test?.pAdjusted.toPrecision(2) ?? '–',
      ...[measures.convergence, measures.spread, measures.archiveSize, measures.nonDominatedShare].map(
        orDash,
      ),
      measures.runtimeMs / measures.runs,
    ];
  });
  const header = [
    ...[
      'Objective',
      Object.keys(tunings[0].request.space).join(', '),
      'Solved, %',
      'ERT',
      'Median penalty',
      'Mean rank',
    ],
    ...[
      'Puzzles better / worse',
      'Holm p',
      'Convergence',
      'Spread',
      'Archive size',
      'Non-dominated share',
      'ms a run',
    ],
  ];
  const tests = `Friedman p = ${p.toPrecision(2)}, critical difference ${criticalDifference?.toFixed(2)}`;
  return markdownTable(`${title}: ${tests}`, header, rows);
}
