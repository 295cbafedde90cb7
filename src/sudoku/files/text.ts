import { grouped } from '../../text/wording.ts';
import { fieldsOf, plainText, readCells } from './cells.ts';
import { attempt, type Found, Misread, type Role, type Sink } from './found.ts';
import { MAX_LINES_WITHOUT_GRID } from './limits.ts';
import { commonRecord, spreadGrid, unbrokenGrids } from './line-grids.ts';
import { isComment, Lines, listCells, withoutComment } from './lines.ts';
import { plainName, roleOf } from './names.ts';
import { Numbering } from './numbering.ts';
import { filled, isHeading, type Row } from './range.ts';
import { addRecord, type Field, isFull } from './record.ts';
import { Rows } from './rows.ts';
import { faultOf, unreadFormat } from './suspects.ts';
import { EMPTY, gridOf, highest, isWholeGrid, wrongCellCount } from './symbols.ts';
import { Table } from './table.ts';

/** Sections of a SadMan file that hold nine rows of a game in progress. */
const SAVED_GAME = /^\s*\[(?:state|pencilmarks|colou?rs)\]\s*$/i;
const HEADING = /^[\W\d]*((?:[a-z]+[ _]){0,2}[a-z]+)[\W\d_]*$|\b([a-z_]+)["']? ?[:=][\W\d_]*$/i;
/** A number, or two as in `3 3` and `16x16`. */
const LONE_NUMBERS = /^[\s"([]*(?:(0|[1-9]\d{0,6})|(\d\d?)(?: ?[x,] ?|\s{1,3})(\d\d?))[.):\]]?[\s",;]*$/;
const DATE = /^\s*(?:(?:19|20)\d\d([-/.])\d\d\1\d\d(?:\s+[\d:]{5,8})?|\d\d([-/.])\d\d\2(?:19|20)\d\d)\s*$/;
const CONTROLS = /(?:[^\P{Cc}\s\u0080-\u009f].{0,9}){6}/u;
const LISTS = /[[{(]([^[\]{}()]{7,})[\]})]/g;

/** The grids in one field, value or element, in any layout of plain text. */
export function readField(text: string, line: number, size?: number): Field {
  const common = commonRecord(text, line);
  if (common) return { grids: [common] };
  const grids: Found[] = [];
  const reader = new TextReader({ size, add: (found): void => void grids.push(found) }, line);
  const fault = attempt(() => {
    reader.lines.write(text);
    reader.end();
  });
  if (!fault) return { grids };
  return {
    grids: [],
    fault,
    isGridLike: /^[0-8.]{14,}$/.test(text) || text.replace(/[^\d.]/g, '').length >= 60,
  };
}

/** Reads plain text, in which layouts may be mixed, and the rows of a sheet. */
export class TextReader {
  readonly lines: Lines;
  private readonly sink: Sink;
  private readonly rows: Rows;
  private readonly numbering = new Numbering();
  private readonly records: Sink;
  private readonly readField = (text: string, line: number): Field => readField(text, line, this.sink.size);
  private table: Table | undefined;
  /** A line such as `1000`, which is a row if a like one follows, and else a number. */
  private undecided: Row | undefined;
  /** What the last heading calls the grids under it. */
  private role: Role | undefined;
  private line = 0;
  private linesWithoutGrid = 0;
  private linesToSkip = 0;

  constructor(sink: Sink, firstLine = 1) {
    this.sink = sink;
    this.lines = new Lines((text, line) => this.readLine(text, line), firstLine);
    this.rows = new Rows({ size: sink.size, add: (found): void => this.emit(found, true) });
    this.records = { size: sink.size, add: (found): void => void this.record([found]) };
  }

  /** A row that a parser has split into fields. */
  readValues(values: string[], delimiter: string, line: number): void {
    const isNote = values[0]?.startsWith('# ') && isComment(values[0]);
    if (
      !isNote &&
      this.table?.read(
        values.map((value) => plainText(value).trim()),
        line,
        this.records,
        this.readField,
      )
    )
      return;
    const fields = values.map((value) => (value.includes('\n') ? this.readField(value, line) : undefined));
    if (fields.some((field) => field?.grids.length || field?.isGridLike)) {
      addRecord(
        this.records,
        values.map((value) => this.readField(value, line)),
      );
      return;
    }
    const cells = values.map((value) => value.replace(/["\n]/g, ' '));
    this.readLine(cells.map((it) => (it.includes(delimiter) ? `"${it}"` : it)).join(delimiter), line);
  }

  end(): void {
    this.lines.end();
    this.closeRows();
    this.numbering.end();
  }

  private readLine(raw: string, line: number): void {
    if (raw === '') {
      this.rows.gap();
      return;
    }
    this.line = line;
    if (!this.table && this.common(raw)) return;
    this.countLine();
    if (CONTROLS.test(raw))
      this.refuse('is binary data, or UTF-16 without a byte-order mark; save the file as UTF-8 text');
    const whole = plainText(raw);
    if (this.linesToSkip-- > 0 && whole.length < 100 && !/[[\]]|[\d.]{25}/.test(whole)) return;
    this.linesToSkip = SAVED_GAME.test(whole) ? 9 : 0;
    if (isComment(whole)) {
      // `#,puzzle,rating` is a header.
      if (/^"?#"?[,;\t]/.test(whole)) this.table = Table.fromHeader(whole) ?? this.table;
      return;
    }
    const text = withoutComment(whole);
    // In a table, `No #3` or a field of `#3` is data.
    const values = this.table && fieldsOf(/\s(?:#\s|\/\/)/.test(whole) ? text : whole, this.table.delimiter);
    if (values && this.table?.read(values, line, this.records, this.readField)) return;
    if (!this.common(text) && !this.readLists(text)) this.readPlain(text, values);
  }

  private common(text: string): boolean {
    const found = commonRecord(text, this.line);
    return found !== undefined && this.record([found]);
  }

  private countLine(): void {
    if (++this.linesWithoutGrid <= MAX_LINES_WITHOUT_GRID) return;
    this.closeRows();
    const limit = grouped(MAX_LINES_WITHOUT_GRID);
    throw new Misread(
      this.line,
      `comes after ${limit} lines without a whole grid; put an empty line between grids`,
    );
  }

  /** Lists of cells in code, each a row or a whole grid. */
  private readLists(text: string): boolean {
    let from = 0;
    for (const { 0: list, 1: content, index } of text.matchAll(LISTS)) {
      const cells = listCells(content);
      if (cells === undefined) continue;
      this.readAside(text.slice(from, index));
      this.countLine();
      if (isRow(cells)) this.addRow({ cells, line: this.line });
      else if (isWholeGrid(cells.length))
        this.record([{ cells: gridOf(cells, [this.line]), line: this.line }]);
      else throw new Misread(this.line, wrongCellCount(cells.length));
      from = index + list.length;
    }
    if (from > 0) this.readAside(text.slice(from));
    return from > 0;
  }

  /** The code around a list. It may stand between the rows of a grid. */
  private readAside(text: string): void {
    if (/[\]}]/.test(text.slice(0, 3))) this.rows.gap();
    if (!/[\p{L}\d]/u.test(text) || this.record(unbrokenGrids(text, this.line))) return;
    this.refuse(faultOf(text.replace(/^\W*\d{1,7}[.:)]?[\s"]*:?[\s[]*$/, '')));
    this.noteHeading(text.slice(-60));
  }

  private readPlain(text: string, values: string[] | undefined): void {
    const { line } = this;
    const spaced = /^(?:[1-9 ]{9}|(?=.* {2})[1-9 ]{81})$/.test(text);
    const cells = (spaced ? text : readCells(text)) ?? '';
    const numbers =
      cells.includes(EMPTY) && cells.length > 3
        ? undefined
        : LONE_NUMBERS.exec(text)?.slice(1).filter(Boolean);
    if (numbers && !(/^\d{4}(?:\d\d)?$/.test(cells) && highest(cells) <= cells.length))
      this.addNumbers(numbers);
    else if (numbers && this.rows.isEmpty && !this.undecided) this.undecided = { cells, line };
    else if (isRow(cells) && (cells.length === 9 || !DATE.test(text))) this.addRow({ cells, line, spaced });
    else if (!text.trim()) this.rows.gap();
    else {
      if (!spaced) this.refuse(unreadFormat(text));
      const isHeader = isHeading(cells);
      if (!isHeader && (this.record(unbrokenGrids(text, line)) || this.record(spreadGrid(text, line), true)))
        return;
      this.readWords(text, cells, values);
    }
  }

  /** A header, a title, a rule, or a broken puzzle. */
  private readWords(text: string, cells: string, values: string[] | undefined): void {
    const header = Table.fromHeader(text);
    if (!header) {
      if (values) this.table?.refuseIfRecord(values, this.line, this.readField);
      this.refuse(
        cells.length > 64 && /[\da-wyz]/i.test(cells) ? wrongCellCount(cells.length) : faultOf(text),
      );
      if (/^\s*[\]}]/.test(text)) this.rows.gap();
      if (!/\p{L}/u.test(text)) return;
    }
    this.closeRows();
    this.table = header ?? this.table;
    if (!header) this.noteHeading(text);
  }

  private noteHeading(text: string): void {
    const name = text.length > 200 ? undefined : HEADING.exec(text)?.slice(1).join('');
    const role = name && roleOf(plainName(name));
    if (!role) return;
    this.rows.gap();
    this.role = role === 'puzzle' ? undefined : role;
  }

  private addRow(row: Row): void {
    if (this.undecided?.cells.length === row.cells.length) {
      this.rows.add(this.undecided);
      this.undecided = undefined;
    } else if (this.undecided) this.closeRows();
    this.rows.add(row);
  }

  private addNumbers(numbers: string[]): void {
    const fault = attempt(() => this.closeRows());
    // In the middle of a grid, it is a row that was cut short.
    if (fault)
      throw /only \d+ rows?;/.test(fault.message)
        ? new Misread(this.line, wrongCellCount(numbers.join('').length))
        : fault;
    for (const number of numbers) this.numbering.number(Number(number), this.line);
  }

  private closeRows(): void {
    if (this.undecided) this.numbering.number(Number(this.undecided.cells), this.undecided.line);
    this.undecided = undefined;
    this.rows.close();
  }

  private refuse(fault: string | undefined): void {
    if (fault) throw new Misread(this.line, fault);
  }

  private record(grids: Found[], isSpread = false): boolean {
    if (grids.length > 0) this.closeRows();
    for (const found of grids) this.emit(found, isSpread);
    return grids.length > 0;
  }

  private emit(found: Found, isSpread: boolean): void {
    const full = isFull(found.cells);
    this.numbering.grid(Math.sqrt(found.cells.length), full, isSpread);
    this.sink.add(this.role && !found.role ? { ...found, role: this.role } : found);
    if (!full) this.role = undefined;
    this.linesWithoutGrid = 0;
  }
}

/** As many cells as a row can have, with its label and any empty columns beside it. */
function isRow(cells: string): boolean {
  return cells.length >= 4 && filled(cells).length <= 65 && (cells.length < 81 || !isWholeGrid(cells.length));
}
