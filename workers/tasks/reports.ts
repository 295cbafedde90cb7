import { once } from 'node:events';
import type { MessagePort } from 'node:worker_threads';
import type { Report as ReportReply } from '../../src/contracts/report.ts';
import { latex } from '../../src/sudoku/export/latex.ts';
import { markdown } from '../../src/sudoku/export/markdown.ts';
import { writeTables } from '../../src/sudoku/export/tables.ts';
import type { Design } from '../../src/sudoku/study/design.ts';
import type { Finished } from '../../src/sudoku/study/finished.ts';
import { observe, type PackedTrial } from '../../src/sudoku/study/observation.ts';
import { type Report, ReportBuilder, type ReportPage } from '../../src/sudoku/study/report.ts';

type Heading = Pick<ReportReply, 'id' | 'status' | 'progress' | 'engineVersion'>;

/** What can be made of a page of a report. */
const WRITERS = {
  json: (_design, report, heading): string => JSON.stringify({ ...heading, ...report } satisfies ReportReply),
  markdown: (design, report, heading): string => writeTables(markdown, design, report, heading),
  latex: (design, report, heading): string => writeTables(latex, design, report, heading),
} satisfies Record<string, (design: Design, report: Report, heading: Heading) => string>;

export interface ReportTask {
  design: Design;
  page: ReportPage;
  format: keyof typeof WRITERS;
  /**
   * Threads never open the database. This answers the first message with the `Opening`, each later one
   * with the next few `PackedTrial`s as JSON, and at the end with null.
   */
  feed: MessagePort;
}

/** How things stand when the task gets its thread, which may be long after it was asked for. */
export interface Opening {
  heading: Heading;
  finished: Finished;
  /** The overall part as JSON, if the page has one and an earlier task has made it. */
  overall?: string;
}

export interface WrittenReport {
  body: Uint8Array;
  /** As JSON, if the page has it. */
  overall?: string;
}

export async function write({ design, page, format, feed }: ReportTask): Promise<WrittenReport> {
  feed.postMessage('next');
  const [{ heading, finished, overall }]: Opening[] = await once(feed, 'message');
  const builder = new ReportBuilder(design, { page, overall: page.first === 0 && !overall }, finished);
  feed.postMessage('next');
  for (;;) {
    const [text]: (string | null)[] = await once(feed, 'message');
    if (text === null) break;
    // Ask first, so that the next are read while these are counted.
    feed.postMessage('next');
    for (const trial of JSON.parse(text) as PackedTrial[]) builder.add(observe(trial));
  }
  const report = builder.finish();
  if (overall) report.overall = JSON.parse(overall);
  return {
    body: new TextEncoder().encode(WRITERS[format](design, report, heading)),
    overall: report.overall ? JSON.stringify(report.overall) : undefined,
  };
}
