import { grouped } from '../../text/wording.ts';
import { type CellLine, EMPTY, readCells } from './cells.ts';
import { MAX_PLAIN_LINE, plainText, zeroBlanks } from './characters.ts';
import { isComment, withoutComment } from './comments.ts';
import { linesOf } from './lines.ts';
import { listsIn } from './lists.ts';
import { Misread, wrongCellCount } from './misread.ts';
import { type GridRecord, readBankRecord, readRuns, readSpreadGrid } from './records.ts';
import { RowBlock } from './row-block.ts';
import { badCell, describeBroken, looksLikePuzzle } from './suspects.ts';
import { Table } from './table.ts';

/** Bounds the time spent on a file that is not about Sudoku, and the rows held before they can be divided. */
export const MAX_LINES_WITHOUT_GRID = 200_000;

export interface Found extends GridRecord {
  line: number;
  /** Whether the text before it calls it a solution. */
  calledSolution: boolean;
  /** Whether the grids are items of a list rather than fields of one record. */
  listed: boolean;
}

export interface GridSink {
  grids(found: Found): void;
  /** A line with only a number on it, which is harmless if it counts or numbers the puzzles. */
  number(value: number, line: number): void;
}

/** Sections of a SadMan file that hold nine rows of a game in progress. */
const SAVED_GAME = /^\s*\[(?:state|pencilmarks|colou?rs)\]\s*$/i;
const SOLUTION_LABEL = /^\W*(?:solution|answer)[\W\d]*$|\bsolution["']? ?[:=][\W\d_x]*$/i;
const LONE_NUMBER = /^[\s"([]*(0|[1-9]\d{0,6})(?:[.):\]]?[\s",;]*)$/;

/** Hands every grid of a text to `sink`, in order. Throws `Misread` at the first line that is broken or unclear. */
export function scanGrids(text: string, sink: GridSink): void {
  new Scanner(sink).scan(text);
}

class Scanner {
  private readonly sink: GridSink;
  private readonly block = new RowBlock((digits, line) => this.emit({ grids: [digits] }, line));
  private table: Table | undefined;
  private line = 0;
  private linesWithoutGrid = 0;
  private linesToSkip = 0;
  private calledSolution = false;

  constructor(sink: GridSink) {
    this.sink = sink;
  }

  scan(text: string): void {
    for (const line of linesOf(text)) {
      this.line = line.number;
      if (line.afterGap) this.block.gap();
      this.countLine();
      this.readLine(plainText(line.text));
    }
    this.block.close();
  }

  private countLine(): void {
    if (++this.linesWithoutGrid <= MAX_LINES_WITHOUT_GRID) return;
    const limit = grouped(MAX_LINES_WITHOUT_GRID);
    throw new Misread(
      this.line,
      `comes after ${limit} lines without a whole grid; put an empty line between grids`,
    );
  }

  private readLine(whole: string): void {
    if (this.linesToSkip > 0 && whole.length < 100 && !/[[\]]|[\d.]{25}/.test(whole)) {
      this.linesToSkip--;
      return;
    }
    this.linesToSkip = whole.length < 100 && SAVED_GAME.test(whole) ? 9 : 0;
    if (isComment(whole)) {
      // `#,puzzle,rating` is a header.
      if (/^"?#"?[,;\t]/.test(whole))
        this.table = Table.fromHeader(whole.slice(0, MAX_PLAIN_LINE)) ?? this.table;
    } else if (/^[\d.]{81}$/.test(whole)) this.record({ grids: [zeroBlanks(whole)] });
    else if (whole.length > MAX_PLAIN_LINE) this.readWithLists(whole);
    else this.readShort(whole);
  }

  private readShort(whole: string): void {
    const text = withoutComment(whole);
    // In a table, `No #3` or a field of `#3` is data.
    const fields = /\s(?:#\s|\/\/)/.test(whole) ? text : whole;
    const record = this.table?.read(fields, this.line) ?? readBankRecord(text, this.line);
    if (!this.record(record)) this.readWithLists(text);
  }

  private readWithLists(text: string): void {
    let from = 0;
    for (const list of /[[{(]/.test(text) ? listsIn(text) : []) {
      this.readAside(text.slice(from, list.start));
      this.countLine();
      if (list.cells.length === 81) this.record({ grids: [zeroBlanks(list.cells)] });
      else this.row(list);
      from = list.end;
    }
    if (from > 0) this.readAside(text.slice(from));
    else if (text.length > MAX_PLAIN_LINE) this.readLong(text);
    else this.readPlain(text);
  }

  /** The code around a list. It may stand between the rows of a grid. */
  private readAside(text: string): void {
    if (/[\]}]/.test(text.slice(0, 3))) this.block.gap();
    if (text.length > MAX_PLAIN_LINE) this.readLong(text);
    else if (/[\p{L}\d]/u.test(text) && !this.runs(text)) {
      this.refuseIfPuzzle(text.replace(/^\W*\d{1,7}[.:)]?[\s"]*:?[\s[]*$/, ''));
      this.noteLabel(text);
    }
  }

  private readLong(text: string): void {
    if (this.runs(text) || !/\S/.test(text)) return;
    throw new Misread(this.line, `has ${grouped(text.length)} characters and no grid`);
  }

  private readPlain(text: string): void {
    const spaced = /^[1-9 ]{9}$/.test(text);
    const cells = spaced ? { cells: text, first: text.trim().charAt(0) } : readCells(text);
    if (cells && isRow(cells, text)) this.block.add({ ...cells, line: this.line, spaced });
    else if (!text.trim()) this.block.gap();
    else if (!this.runs(text) && !this.spread(text)) this.readText(text, cells);
  }

  private readText(text: string, cells: CellLine | undefined): void {
    const number = LONE_NUMBER.exec(text)?.[1];
    if (number !== undefined && !this.block.isMidGrid) {
      this.block.close();
      this.sink.number(Number(number), this.line);
      return;
    }
    const header = Table.fromHeader(text);
    if (!header) {
      this.table?.refuseIfRecord(text, this.line);
      this.refuseIfPuzzle(text, cells);
    }
    if (!header && !/\p{L}/u.test(text)) {
      if (/^\s*[\]}]/.test(text)) this.block.gap();
      return;
    }
    this.block.close();
    this.table = header ?? this.table;
    this.noteLabel(text);
  }

  private refuseIfPuzzle(text: string, cells?: CellLine): void {
    const fault = badCell(text);
    if (fault) throw new Misread(this.line, fault);
    if (!looksLikePuzzle(text)) return;
    const spreadOut = cells && /\S[\s,;|]+\S/.test(text) && !/[\d.]{10}/.test(text);
    throw new Misread(this.line, spreadOut ? wrongCellCount(cells.cells.length) : describeBroken(text));
  }

  private noteLabel(text: string): void {
    if (text.length > 200 || !SOLUTION_LABEL.test(text)) return;
    if (!this.block.isMidGrid) this.block.close();
    this.calledSolution = true;
  }

  private row(cells: CellLine): void {
    if (cells.cells.length < 9) throw new Misread(this.line, wrongCellCount(cells.cells.length));
    this.block.add({ ...cells, line: this.line });
  }

  private runs(text: string): boolean {
    const record = readRuns(text, this.line);
    if (record?.grids.length === 1) this.noteLabel(text);
    return this.record(record, text.includes('['));
  }

  private spread(text: string): boolean {
    const grid = readSpreadGrid(text);
    return grid !== undefined && this.record({ grids: [grid] });
  }

  private record(record: GridRecord | undefined, listed = false): boolean {
    if (!record) return false;
    this.block.close();
    this.emit(record, this.line, listed);
    return true;
  }

  private emit(record: GridRecord, line: number, listed = false): void {
    this.sink.grids({ line, listed, calledSolution: this.calledSolution, ...record });
    this.calledSolution = false;
    this.linesWithoutGrid = 0;
  }
}

/** Nine cells, or fields that may be nine cells with a label and empty columns beside them. */
function isRow({ cells }: CellLine, text: string): boolean {
  if (cells.length === 9) return true;
  const filled = cells.replaceAll(EMPTY, '');
  if (cells.length < 9 || cells.length === 81 || filled.length > 10) return false;
  return filled.length < 10 || (/\S[\s,;|:)]+\S/.test(text) && /[^_*-]/.test(filled));
}
