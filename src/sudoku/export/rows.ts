import { stringify } from 'csv-stringify/sync';
import { type Design, locate } from '../study/design.ts';
import { describeTrial, detailTrial, type TrialRecord, traceOf } from '../study/trials.ts';

/** A format with lines for each trial, which can be written a few trials at a time. */
interface RowFormat {
  header: string;
  lines(design: Design, records: TrialRecord[]): string;
}

function csv(rows: (string | number | null)[][]): string {
  // Quoting semicolons keeps a label in one cell where spreadsheets split on them.
  return stringify(rows, { escape_formulas: true, quoted_match: /;/ });
}

const CSV_COLUMNS = [
  ...['puzzle', 'algorithm', 'run', 'solved', 'evaluations', 'runtimeMs'],
  ...['penalty', 'duplicateExcess', 'invalidGroups', 'validGroups', 'squaredExcess', 'worstGroup'],
  ...['name', 'encoding', 'objective', 'propagating', 'rating', 'grid'],
];

function csvRow(design: Design, record: TrialRecord): (string | number | null)[] {
  const { metrics, ...trial } = describeTrial(design, record);
  const { puzzle, algorithm } = locate(design, record.trial);
  const { name, encoding, objective } = design.algorithms[algorithm];
  return [
    ...[trial.puzzle, trial.algorithm, trial.run, String(trial.solved), trial.evaluations, trial.runtimeMs],
    ...[
      metrics.penalty,
      metrics.duplicateExcess,
      metrics.invalidGroups,
      metrics.validGroups,
      metrics.squaredExcess,
      metrics.worstGroup,
    ],
    ...[name, encoding, objective, String(trial.propagating), design.puzzles[puzzle].rating, trial.grid],
  ];
}

/** IOHanalyzer compares only functions of one dimension, so every puzzle has its number of cells. */
const DIMENSION = 81;

function improvementLines(design: Design, record: TrialRecord): string {
  const { puzzle, algorithm, run } = locate(design, record.trial);
  const rest = csv([[design.puzzles[puzzle].id, design.algorithms[algorithm].label, DIMENSION, run]]);
  const trace = traceOf(record);
  // A last line says how long an unsolved run went on, which ERT needs.
  if (trace[trace.length - 1][0] < record.evaluations) trace.push([record.evaluations, record.penalty]);
  return trace.map(([evaluations, penalty]) => `${evaluations},${penalty},${rest}`).join('');
}

export const ROW_FORMATS: Record<'csv' | 'jsonl' | 'iohanalyzer', RowFormat> = {
  csv: {
    header: csv([CSV_COLUMNS]),
    lines: (design, records) => csv(records.map((record) => csvRow(design, record))),
  },
  jsonl: {
    header: '',
    lines: (design, records) =>
      records.map((record) => `${JSON.stringify(detailTrial(design, record))}\n`).join(''),
  },
  iohanalyzer: {
    header: csv([['evaluations', 'value', 'function', 'algorithm', 'dimension', 'run']]),
    lines: (design, records) => records.map((record) => improvementLines(design, record)).join(''),
  },
};
