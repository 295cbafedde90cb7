import { MessageChannel } from 'node:worker_threads';
import type { QuickPool } from '../../workers/quick-pool.ts';
import type { ReportTask } from '../../workers/tasks/reports.ts';
import { MAX_PAGE, type Page, type PageQuery } from '../contracts/common.ts';
import type { ExportFormat } from '../contracts/experiments.ts';
import { Refusal } from '../refusal.ts';
import type { Database } from '../store/database.ts';
import type { ExperimentStore, StoredExperiment } from '../store/experiments.ts';
import { readTrials, streamTrials } from '../store/trials.ts';
import { ROW_FORMATS } from '../sudoku/export/rows.ts';
import type { Design } from '../sudoku/study/design.ts';
import { type ReportPage, reportPage, trialsNeeded } from '../sudoku/study/report.ts';
import { describeTrial, detailTrial, type Trial, type TrialDetail } from '../sudoku/study/trials.ts';
import { grouped } from '../text/wording.ts';
import type { Plans } from './plans.ts';
import { stateOf } from './views.ts';

interface Parts {
  database: Database;
  store: ExperimentStore;
  plans: Plans;
  quick: QuickPool;
}

/** The finished trials of one experiment: listed, reported on, or exported. */
export class Results {
  private readonly parts: Parts;
  private readonly row: StoredExperiment;
  private readonly design: Design;

  private constructor(parts: Parts, row: StoredExperiment, design: Design) {
    this.parts = parts;
    this.row = row;
    this.design = design;
  }

  static async open(parts: Parts, owner: string, id: string): Promise<Results> {
    const row = await parts.store.get(owner, id);
    return new Results(parts, row, (await parts.plans.of(row)).design);
  }

  async trials({ limit, cursor = 0 }: PageQuery): Promise<Page<Trial>> {
    const records = await readTrials(this.parts.database, this.row.key, [cursor, this.row.total], limit + 1);
    const items = records.slice(0, limit).map((record) => describeTrial(this.design, record));
    return { items, nextCursor: records[limit]?.trial.toString() ?? null };
  }

  async trial(index: number): Promise<TrialDetail> {
    const [record] = await readTrials(this.parts.database, this.row.key, [index, index + 1], 1);
    if (record) return detailTrial(this.design, record);
    const reason =
      index < this.row.total
        ? 'has not finished'
        : `does not exist: the last is ${grouped(this.row.total - 1)}`;
    throw new Refusal('not-found', `Trial ${grouped(index)} ${reason}.`, 'index');
  }

  /** One page of the report, as JSON text. */
  report({ limit, cursor = 0 }: PageQuery, signal: AbortSignal): Promise<string> {
    if (cursor >= this.design.puzzles.length)
      throw new Refusal('malformed', 'cursor is past the last puzzle', 'cursor');
    return this.writeReport(reportPage(this.design, cursor, limit), 'json', signal);
  }

  async *export(format: ExportFormat, signal: AbortSignal): AsyncGenerator<string> {
    const { design, row } = this;
    if (format === 'markdown' || format === 'latex') {
      for (let first = 0; first < design.puzzles.length; ) {
        const page = reportPage(design, first, MAX_PAGE);
        yield await this.writeReport(page, format, signal);
        first = page.end;
      }
    } else {
      const { header, lines } = ROW_FORMATS[format];
      yield header;
      for await (const records of streamTrials(this.parts.database, row.key, [0, row.total]))
        yield lines(design, records);
    }
    // A deletion under way would have cut the file short. Breaking the download off says so.
    await this.parts.store.get(row.owner, row.id);
  }

  /** A thread does the counting, and asks for the trials a few at a time. */
  private async writeReport(
    page: ReportPage,
    format: ReportTask['format'],
    signal: AbortSignal,
  ): Promise<string> {
    const { id, status, progress, engineVersion } = stateOf(this.row);
    const source = streamTrials(this.parts.database, this.row.key, trialsNeeded(this.design, page));
    const { port1: feed, port2: trials } = new MessageChannel();
    let readFailure: unknown;
    feed.on('message', async () => {
      const next = await source.next().catch((error) => {
        readFailure = error;
      });
      feed.postMessage(next?.value ?? []);
    });
    try {
      const task = {
        heading: { id, status, progress, engineVersion },
        design: this.design,
        page,
        format,
        trials,
      };
      const text = await this.parts.quick.run('reports.write', task, {
        weight: 'heavy',
        signal,
        transfer: [trials],
      });
      if (readFailure) throw readFailure;
      return text;
    } finally {
      feed.close();
    }
  }
}
