import { once } from 'node:events';
import type { MessagePort } from 'node:worker_threads';
import type { Report as ReportReply } from '../../src/contracts/report.ts';
import { MARKUPS, type MarkupName } from '../../src/sudoku/export/markup.ts';
import { writeTables } from '../../src/sudoku/export/tables.ts';
import type { Design } from '../../src/sudoku/study/design.ts';
import { ReportBuilder, type ReportPage } from '../../src/sudoku/study/report.ts';
import type { TrialRecord } from '../../src/sudoku/study/trials.ts';

export interface ReportTask {
  heading: Pick<ReportReply, 'id' | 'status' | 'progress' | 'engineVersion'>;
  design: Design;
  page: ReportPage;
  format: 'json' | MarkupName;
  /** Answers each message with the next few trials, and at the end with none. Threads never open the database. */
  trials: MessagePort;
}

export async function write({ heading, design, page, format, trials }: ReportTask): Promise<string> {
  const builder = new ReportBuilder(design, page);
  trials.postMessage('next');
  for (;;) {
    const [records]: TrialRecord[][] = await once(trials, 'message');
    if (records.length === 0) break;
    // Ask first, so that the next are read while these are counted.
    trials.postMessage('next');
    for (const record of records) builder.add(record);
  }
  const report = builder.finish();
  if (format === 'json') return JSON.stringify({ ...heading, ...report } satisfies ReportReply);
  return writeTables(MARKUPS[format], design, report, heading.engineVersion);
}
