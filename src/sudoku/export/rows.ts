import { stringify } from 'csv-stringify/sync';
import { type Design, locate } from '../study/design.ts';
import { describeTrial, detailTrial, type TrialRecord } from '../study/trials.ts';

/** A format with lines for each trial, which can be written a few trials at a time. */
interface RowFormat {
  header: string;
  lines(design: Design, records: TrialRecord[]): string;
}

export function csv(rows: (string | number | null)[][]): string {
  // Quoting semicolons keeps a label in one cell where spreadsheets split on them, and R reads a bare NA as missing.
  return stringify(rows, { escape_formulas: true, quoted_match: /;|^NA$/ });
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

export const ROW_FORMATS: Record<'csv' | 'jsonl', RowFormat> = {
  csv: {
    header: csv([CSV_COLUMNS]),
    lines: (design, records) => csv(records.map((record) => csvRow(design, record))),
  },
  jsonl: {
    header: '',
    lines: (design, records) =>
      records.map((record) => `${JSON.stringify(detailTrial(design, record))}\n`).join(''),
  },
};
