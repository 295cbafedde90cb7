import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { Product } from '../../workers/tasks/reports.ts';
import type { Page, PageQuery } from '../contracts/common.ts';
import type { ExportFormat, ExportQuery, FigureQuery } from '../contracts/report.ts';
import { Refusal } from '../refusal.ts';
import type { Database } from '../store/database.ts';
import type { ExperimentStore, StoredExperiment } from '../store/experiments.ts';
import { findFinished, readTrials, streamTrials } from '../store/trials.ts';
import { bundleReadme, requestJson } from '../sudoku/export/bundle-texts.ts';
import { iohFiles } from '../sudoku/export/ioh.ts';
import { iohanalyzerCsv, requireIohanalyzerFits } from '../sudoku/export/iohanalyzer.ts';
import { ROW_FORMATS } from '../sudoku/export/rows.ts';
import { type NamedFile, type Piece, zipped } from '../sudoku/export/zip.ts';
import { archiveCaption, captionOf, FIGURE_NAMES, type FigureName } from '../sudoku/figures/names.ts';
import type { Design, StudyPuzzle } from '../sudoku/study/design.ts';
import { defaultBy } from '../sudoku/study/fairness.ts';
import { defaultGroupBy, requireGroups } from '../sudoku/study/groups.ts';
import { allPages, NO_PUZZLES, type ReportScope, reportPage } from '../sudoku/study/report.ts';
import {
  describeTrial,
  detailTrial,
  type Trial,
  type TrialDetail,
  type TrialRecord,
} from '../sudoku/study/trials.ts';
import { grouped, quoted } from '../text/wording.ts';
import { VERSION } from '../version.ts';
import { figureScope, findArchive, refuseStrayOptions } from './figure-choice.ts';
import type { Plan, Plans } from './plans.ts';
import type { Reports } from './reports.ts';

interface Parts {
  database: Database;
  store: ExperimentStore;
  plans: Plans;
  reports: Reports;
}

/** Work that has been checked and not yet begun. */
export type Deferred<Result> = (signal: AbortSignal) => Result;

/** `by` defaults to the measure that is fair to all. */
export type ReportOptions = Omit<ExportQuery, 'format'>;

/** The finished trials of one experiment: listed, reported on, drawn, or exported. */
export class Results {
  private readonly parts: Parts;
  private readonly row: StoredExperiment;
  private readonly request: Plan['request'];
  private readonly design: Design;

  private constructor(parts: Parts, row: StoredExperiment, { request, design }: Plan) {
    this.parts = parts;
    this.row = row;
    this.request = request;
    this.design = design;
  }

  static opener(parts: Parts): (owner: string, id: string) => Promise<Results> {
    return async (owner, id): Promise<Results> => {
      const row = await parts.store.get(owner, id);
      return new Results(parts, row, await parts.plans.of(row));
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
  report({ limit, cursor = 0, ...options }: PageQuery & ReportOptions): Deferred<Promise<Uint8Array>> {
    if (cursor >= this.design.puzzles.length)
      throw new Refusal('malformed', 'cursor is past the last puzzle', 'cursor');
    const summary = this.summaryScope(options);
    const page = reportPage(this.design, cursor, limit);
    const scope = cursor === 0 ? { ...summary, page } : pageScope(summary, page);
    return (signal): Promise<Uint8Array> => this.write(scope, { kind: 'json' }, signal);
  }

  /** The report of every puzzle, as the pieces of one JSON text. */
  wholeReport(options: ReportOptions = {}): Deferred<AsyncGenerator<Piece>> {
    const scope = this.summaryScope(options);
    return (signal): AsyncGenerator<Piece> => this.stream(this.reportPieces(scope, signal));
  }

  /** The puzzle × algorithm table, for a terminal. */
  async mainTable(signal: AbortSignal, options: ReportOptions = {}): Promise<string> {
    return new TextDecoder().decode(
      await this.write(this.summaryScope(options), { kind: 'plain-table' }, signal),
    );
  }

  figure(name: FigureName, query: FigureQuery): Deferred<Promise<Uint8Array>> {
    const { format } = query;
    refuseStrayOptions(name, query);
    if (name === 'archive') {
      return async (signal): Promise<Uint8Array> =>
        this.parts.reports.drawArchive(await this.archive(query), format, signal);
    }
    const scope = figureScope(this.design, name, query);
    return (signal): Promise<Uint8Array> => this.write(scope, { kind: 'figure', name, format }, signal);
  }

  /** All that a paper needs, and that repeats the experiment. */
  bundle({ tables = 'main', ...options }: ReportOptions = {}): Deferred<AsyncGenerator<NamedFile>> {
    if (this.row.finishedAt === null) {
      const reason = 'so the files of a bundle would disagree. Wait for its end, or cancel it.';
      throw new Refusal('wrong-state', `The experiment is ${this.row.status}, ${reason}`);
    }
    const scope = this.summaryScope({ ...options, groupBy: options.groupBy ?? defaultGroupBy(this.design) });
    return (signal): AsyncGenerator<NamedFile> => this.bundleFiles(scope, tables, signal);
  }

  export({ format, ...options }: ExportQuery): Deferred<AsyncGenerator<Piece>> {
    if (format === 'bundle') {
      const files = this.bundle(options);
      return (signal): AsyncGenerator<Piece> => this.stream(zipped(files(signal)));
    }
    const scope = this.summaryScope(options);
    if (format === 'markdown' || format === 'latex') {
      return (signal): AsyncGenerator<Piece> =>
        this.stream(this.tables(format, scope, options.tables ?? 'all', signal));
    }
    if (format === 'iohanalyzer') requireIohanalyzerFits(this.design, JSON.parse(this.row.summary));
    return (): AsyncGenerator<Piece> => this.stream(this.trialPieces(format));
  }

  private summaryScope({ by = defaultBy(this.design), control, groupBy }: ReportOptions): ReportScope {
    const labels = this.design.algorithms.map(({ label }) => label);
    if (control !== undefined && !labels.includes(control)) {
      const known = labels.map((label) => quoted(label, 64)).join(', ');
      throw new Refusal(
        'malformed',
        `control ${quoted(control, 64)} is not one of the labels: ${known}`,
        'control',
      );
    }
    requireGroups(this.design, groupBy);
    const place = control === undefined ? undefined : labels.indexOf(control);
    return { by, control: place, groupBy, overall: true, page: NO_PUZZLES };
  }

  private write(scope: ReportScope, product: Product, signal: AbortSignal): Promise<Uint8Array> {
    return this.parts.reports.write({ row: this.row, design: this.design, scope, product }, signal);
  }

  private async archive({
    puzzle,
    trial: index,
  }: Pick<FigureQuery, 'puzzle' | 'trial'>): Promise<TrialDetail> {
    const { design, parts, row } = this;
    if (index === undefined) {
      const record = await findArchive(design, puzzle, (range, limit) =>
        readTrials(parts.database, row.key, range, limit),
      );
      return detailTrial(design, record);
    }
    const trial = await this.trial(index);
    const name = `Trial ${grouped(index)}`;
    if (puzzle !== undefined && puzzle !== trial.puzzle) {
      throw new Refusal('malformed', `${name} is not on the puzzle ${quoted(puzzle)}.`, 'trial');
    }
    if (trial.archive.length > 0) return trial;
    throw new Refusal(
      'impossible',
      `${name} has no archive: it has a single objective, or needed no search.`,
      'trial',
    );
  }

  private async *stream(pieces: AsyncIterable<Piece>): AsyncGenerator<Piece> {
    for await (const piece of pieces) {
      yield piece;
      await yieldToEventLoop();
    }
    // A deletion under way would have cut the file short. Breaking the download off says so.
    await this.parts.store.get(this.row.owner, this.row.id);
  }

  private async *reportPieces(scope: ReportScope, signal: AbortSignal): AsyncGenerator<Piece> {
    const summary = Buffer.from(await this.write(scope, { kind: 'json' }, signal));
    // Its list of puzzles is empty, and only the cursor follows.
    yield summary.subarray(0, summary.lastIndexOf('[') + 1);
    let separator = '';
    for (const page of allPages(this.design)) {
      const puzzles = await this.write(pageScope(scope, page), { kind: 'json-puzzles' }, signal);
      if (puzzles.length === 0) continue;
      yield* [separator, puzzles];
      separator = ',';
    }
    yield '],"nextCursor":null}\n';
  }

  private async *tables(
    markup: 'markdown' | 'latex',
    scope: ReportScope,
    which: 'main' | 'all',
    signal: AbortSignal,
  ): AsyncGenerator<Piece> {
    const product = { kind: 'tables', markup } as const;
    yield await this.write(scope, product, signal);
    if (which === 'main') return;
    for (const page of allPages(this.design)) yield await this.write(pageScope(scope, page), product, signal);
  }

  private async *trialPieces(
    format: Exclude<ExportFormat, 'markdown' | 'latex' | 'bundle'>,
  ): AsyncGenerator<Piece> {
    const { design, parts, row } = this;
    const read = (): AsyncGenerator<TrialRecord[]> => streamTrials(parts.database, row.key, [0, row.total]);
    if (format === 'ioh' || format === 'iohanalyzer') {
      const finished = await findFinished(parts.database, row, [0, row.total]);
      yield* format === 'ioh'
        ? zipped(iohFiles(design, finished, read))
        : iohanalyzerCsv(design, finished, read);
    } else {
      const { header, lines } = ROW_FORMATS[format];
      yield header;
      for await (const records of read()) yield lines(design, records);
    }
  }

  private async *bundleFiles(
    scope: ReportScope,
    tables: 'main' | 'all',
    signal: AbortSignal,
  ): AsyncGenerator<NamedFile> {
    const { design, request, row } = this;
    yield { name: 'request.json', content: [requestJson(request, design)] };
    yield { name: 'report.json', content: this.reportPieces(scope, signal) };
    yield { name: 'trials.csv', content: this.trialPieces('csv') };
    yield { name: 'tables.tex', content: this.tables('latex', scope, tables, signal) };
    const figures = [];
    for (const name of FIGURE_NAMES) {
      const figure = await this.bundleFigure(name, scope, signal).catch(unlessNoData);
      if (!figure) continue;
      figures.push({ name, caption: figure.caption });
      yield { name: `figures/${name}.pdf`, content: [figure.pdf] };
    }
    const { engineVersion, completed } = row;
    const facts = {
      name: request.name,
      design,
      by: scope.by,
      version: VERSION,
      engineVersion,
      completed,
      figures,
    };
    yield { name: 'README.md', content: [bundleReadme(facts)] };
  }

  private async bundleFigure(
    name: FigureName,
    scope: ReportScope,
    signal: AbortSignal,
  ): Promise<{ pdf: Uint8Array; caption: string }> {
    if (name === 'archive') {
      const trial = await this.archive({});
      return {
        pdf: await this.parts.reports.drawArchive(trial, 'pdf', signal),
        caption: archiveCaption(trial),
      };
    }
    // With the report's own scope, the figure is drawn from what has been kept of it.
    const own = name === 'groups' ? figureScope(this.design, name, scope) : { ...scope, groupBy: undefined };
    const pdf = await this.write(own, { kind: 'figure', name, format: 'pdf' }, signal);
    return { pdf, caption: captionOf(name, scope.by, scope.groupBy) };
  }
}

function pageScope({ by, control }: ReportScope, page: ReportScope['page']): ReportScope {
  return { by, control, overall: false, page };
}

function unlessNoData(error: unknown): undefined {
  if (!(error instanceof Refusal && error.kind === 'impossible')) throw error;
}
