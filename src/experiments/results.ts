import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { MAX_PAGE, type Page, type PageQuery } from '../contracts/common.ts';
import type { ExportFormat } from '../contracts/experiments.ts';
import { Refusal } from '../refusal.ts';
import type { Database } from '../store/database.ts';
import type { ExperimentStore, StoredExperiment } from '../store/experiments.ts';
import { findFinished, readTrials, streamTrials } from '../store/trials.ts';
import { iohanalyzerCsv, requireIohanalyzerFits } from '../sudoku/export/iohanalyzer.ts';
import { ROW_FORMATS } from '../sudoku/export/rows.ts';
import type { Design, StudyPuzzle } from '../sudoku/study/design.ts';
import { reportPage } from '../sudoku/study/report.ts';
import {
  describeTrial,
  detailTrial,
  type Trial,
  type TrialDetail,
  type TrialRecord,
} from '../sudoku/study/trials.ts';
import { grouped } from '../text/wording.ts';
import type { Plans } from './plans.ts';
import type { Reports } from './reports.ts';

interface Parts {
  database: Database;
  store: ExperimentStore;
  plans: Plans;
  reports: Reports;
}

/** Work that has been checked and not yet begun. */
export type Deferred<Result> = (signal: AbortSignal) => Result;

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

  static opener(parts: Parts): (owner: string, id: string) => Promise<Results> {
    return async (owner, id): Promise<Results> => {
      const row = await parts.store.get(owner, id);
      return new Results(parts, row, (await parts.plans.of(row)).design);
    };
  }

  puzzles({ limit, cursor = 0 }: PageQuery): Page<StudyPuzzle> {
    const { puzzles } = this.design;
    const end = cursor + limit;
    return { items: puzzles.slice(cursor, end), nextCursor: end < puzzles.length ? String(end) : null };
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

  /** One page of the report, as JSON. */
  report({ limit, cursor = 0 }: PageQuery): Deferred<Promise<Uint8Array>> {
    const { design, row } = this;
    if (cursor >= design.puzzles.length)
      throw new Refusal('malformed', 'cursor is past the last puzzle', 'cursor');
    const page = reportPage(design, cursor, limit);
    return (signal): Promise<Uint8Array> =>
      this.parts.reports.write({ row, design, page, format: 'json' }, signal);
  }

  export(format: ExportFormat): Deferred<AsyncGenerator<string | Uint8Array>> {
    if (format === 'iohanalyzer') requireIohanalyzerFits(this.design, JSON.parse(this.row.summary));
    return (signal): AsyncGenerator<string | Uint8Array> => this.stream(this.pieces(format, signal));
  }

  private async *stream<Piece>(pieces: AsyncIterable<Piece>): AsyncGenerator<Piece> {
    for await (const piece of pieces) {
      yield piece;
      await yieldToEventLoop();
    }
    // A deletion under way would have cut the file short. Breaking the download off says so.
    await this.parts.store.get(this.row.owner, this.row.id);
  }

  private async *pieces(format: ExportFormat, signal: AbortSignal): AsyncGenerator<string | Uint8Array> {
    const { design, row } = this;
    const { database, reports } = this.parts;
    const read = (): AsyncGenerator<TrialRecord[]> => streamTrials(database, row.key, [0, row.total]);
    if (format === 'markdown' || format === 'latex') {
      for (let first = 0; first < design.puzzles.length; ) {
        const page = reportPage(design, first, MAX_PAGE);
        yield await reports.write({ row, design, page, format }, signal);
        first = page.end;
      }
    } else if (format === 'iohanalyzer') {
      yield* iohanalyzerCsv(design, await findFinished(database, row, [0, row.total]), read);
    } else {
      const { header, lines } = ROW_FORMATS[format];
      yield header;
      for await (const records of read()) yield lines(design, records);
    }
  }
}
