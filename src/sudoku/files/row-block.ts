import { counted } from '../../text/wording.ts';
import { describeClash, parseDigits } from '../grid.ts';
import { EMPTY } from './cells.ts';
import { joinRows, type Row } from './columns.ts';
import { Misread } from './misread.ts';
import { placeGrids } from './placement.ts';

interface BlockRow extends Row {
  afterGap: boolean;
  /** The one character of a row such as `,,,,,,,,` or `---------`, which may be a blank row or only a divider. */
  filler: string | undefined;
}

const FILLER = /^([ _*-])\1+$/;
const COLUMN_NUMBERS = /^ *(?:123456789|012345678) *$/;

/** Gathers consecutive rows until it is certain how they divide into grids. */
export class RowBlock {
  private readonly found: (digits: string, line: number) => void;
  private rows: BlockRow[] = [];
  /** The blank marks that the rows use. A filler is a row only if its character is among them. */
  private readonly marks = new Set<string>();
  private readonly fillers = new Map<string, number>();
  private solidRows = 0;
  private afterGap = false;

  constructor(found: (digits: string, line: number) => void) {
    this.found = found;
  }

  get isMidGrid(): boolean {
    return this.solidRows % 9 > 0 && this.rowCount() < 9;
  }

  add(row: Row): void {
    const filler = FILLER.exec(row.cells)?.[1];
    this.rows.push({ ...row, afterGap: this.afterGap, filler });
    this.afterGap = false;
    if (filler) {
      this.fillers.set(filler, (this.fillers.get(filler) ?? 0) + 1);
      return;
    }
    this.solidRows++;
    const mark = blankMarkOf(row);
    if (mark) this.marks.add(mark);
    if (this.solidRows === 9 && this.isPlainGrid()) this.close();
  }

  /** An empty line ends whole grids, and is allowed inside one. */
  gap(): void {
    this.afterGap = true;
    if (this.solidRows > 0 && this.rowCount() % 9 === 0) this.close();
  }

  close(): void {
    if (this.rows.length === 0) return;
    const rows =
      this.solidRows > 0 ? this.rows.filter(({ filler }) => !filler || this.marks.has(filler)) : [];
    this.rows = [];
    this.solidRows = 0;
    this.marks.clear();
    this.fillers.clear();
    if (rows.length > 0) this.divide(withoutColumnNumbers(rows));
  }

  private rowCount(): number {
    let count = this.solidRows;
    for (const mark of this.marks) count += this.fillers.get(mark) ?? 0;
    return count;
  }

  /** Whether no later row can change how these nine are read. */
  private isPlainGrid(): boolean {
    const first = this.rows.find(({ filler }) => !filler);
    return this.marks.size > 0 && !this.marks.has(EMPTY) && this.rowCount() === 9 && !isColumnNumbers(first);
  }

  private divide(rows: BlockRow[]): void {
    const starts = placeGrids(rows.map(({ filler }) => !filler));
    if (starts === 'too-few-rows') throw shortGrid(rows);
    if (starts === 'ambiguous') {
      throw new Misread(
        rows[0].line,
        'starts a range whose empty rows could lie inside its grids or outside them; write 0 in the blank cells',
      );
    }
    for (const start of starts) {
      const grid = rows.slice(start, start + 9);
      const digits = joinRows(grid);
      // After a missing row, the top of the next grid fills this one up.
      if (strayGap(grid) > 0 && describeClash(parseDigits(digits))) throw shortGrid(grid);
      this.found(digits, grid[0].line);
    }
  }
}

function blankMarkOf({ cells }: Row): string | undefined {
  // A leading 0 in a wide row may be its label.
  const mark = /[0.xX_*?-]/.exec(cells.length > 9 ? cells.replace(/^ *0/, '') : cells)?.[0];
  return mark ?? (cells.includes(EMPTY) && cells.replaceAll(EMPTY, '').length < 9 ? EMPTY : undefined);
}

function isColumnNumbers(row: Row | undefined): boolean {
  return COLUMN_NUMBERS.test(row?.cells ?? '');
}

/** `1 2 3 4 5 6 7 8 9` could be a grid's top row. It is a heading only where it is one row too many. */
function withoutColumnNumbers(rows: BlockRow[]): BlockRow[] {
  const top = rows.findIndex(({ filler }) => !filler);
  if (!isColumnNumbers(rows[top])) return rows;
  const rest = rows.slice(top);
  if (rest.length % 10 === 0 && rest.every((row, i) => i % 10 > 0 || isColumnNumbers(row))) {
    return rest.filter((_, i) => i % 10 > 0);
  }
  return placeGrids(rows.map(({ filler }) => !filler)) === 'too-few-rows' ? rest.slice(1) : rows;
}

/** The first row after an empty line that is not between bands, unless all the rows are spaced out. */
function strayGap(rows: BlockRow[]): number {
  if (rows.slice(1).every(({ afterGap }) => afterGap)) return -1;
  return rows.findIndex(({ afterGap }, i) => afterGap && i % 3 > 0);
}

function shortGrid(rows: BlockRow[]): Misread {
  const stray = strayGap(rows);
  const end = stray > 0 ? stray : rows.length;
  const count = end % 9;
  return new Misread(
    rows[end - count].line,
    `starts a grid that has only ${counted(count, 'row')}; a grid has 9`,
  );
}
