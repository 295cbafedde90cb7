// Where the grids lie in a range of rows, which may have headings, labels and empty margins.
import { counted } from '../../text/wording.ts';
import { describeClash } from '../grid.ts';
import { boxSides, SIZES } from '../shape.ts';
import { type Found, Misread } from './found.ts';
import { EMPTY, gridOf, highest, LABEL, noSuchSize, valueAt, wrongCellCount } from './symbols.ts';

export interface Row {
  cells: string;
  line: number;
  afterGap?: boolean;
  /** Nine characters, of which each space is a blank. */
  spaced?: boolean;
}

/** A row such as `,,,,,,,,` or `---------`, which may be a blank row or only a divider. */
export const isFiller = ({ cells }: Row): boolean => /^(?: +|[_*-]+)$/.test(cells);
export const filled = (cells: string): string => cells.replaceAll(EMPTY, '');
const margin = ({ cells }: Row): number => cells.length - cells.trimStart().length;
const least = (values: number[]): number => values.reduce((a, b) => Math.min(a, b));
const most = (values: number[]): number => values.reduce((a, b) => Math.max(a, b));

/** `1 2 3 …`, `0 1 2 …` or `A B C …`, which may head the columns or be a grid's top row. */
export function isHeading(row: string): boolean {
  const cells = row.trim();
  return (
    /^[01a]\S{3}/i.test(cells) && [...cells].every((_, at) => valueAt(cells, at) === valueAt(cells, 0) + at)
  );
}

/** `all` must have a row that is no filler. */
export function gridsInRange(all: Row[], givenSize?: number): Found[] {
  const top = all.find((row) => !isFiller(row)) as Row;
  const isTop = (row: Row): boolean => row.cells === top.cells && isHeading(row.cells);
  const body = all.filter((row) => !isFiller(row) && !isTop(row));
  const label = body.length > 0 ? labelColumn(body) : -1;
  const unlabelled = all.flatMap((row) => {
    if (label < 0) return row;
    return isFiller(row) || isTop(row) ? [] : { ...row, cells: row.cells.slice(label + 1), labelled: true };
  });
  const solid = unlabelled.filter((row) => label >= 0 || !isFiller(row));
  const spaced = solid.find((row) => row.spaced && row.cells.includes(EMPTY));
  // `5 3 4 6 7` is a row with spaces for blanks only if all nine are written that way; else it was cut short.
  if (spaced && !solid.every((row) => row.spaced)) {
    throw new Misread(spaced.line, wrongCellCount(filled(spaced.cells).length));
  }
  const isDense = isDenseRange(solid);
  const size = givenSize ?? (isDense ? filled(solid[0].cells).length : sizeOfRange(solid, body));
  const isDivider = (row: Row): boolean => {
    if (label >= 0 || !isFiller(row)) return false;
    if (row.cells[0] !== EMPTY) return row.cells.length !== size || !marks.includes(row.cells[0]);
    return isDense || !hasEmptyBlanks;
  };
  const marks = [...'_*-'].filter((mark) => solid.some(({ cells }) => cells.includes(mark)));
  const hasEmptyBlanks = solid.some(({ cells }) => cells.includes(EMPTY) && !/[0.x_*?-]/i.test(cells));
  let rows = unlabelled.filter((row) => !isDivider(row));
  const used = (): boolean[] => rows.map((row) => label >= 0 || !isFiller(row));
  if (label < 0 && isTop(top)) {
    const rest = rows.slice(rows.indexOf(top));
    const isRepeated =
      rest.length % (size + 1) === 0 && rest.every((row, i) => i % (size + 1) > 0 || isTop(row));
    // It is a heading only where it is one row too many, or its letters cannot be digits.
    if (isRepeated) rows = rest.filter((_, i) => i % (size + 1) > 0);
    else if (size <= 9 && /a/i.test(top.cells)) rows = rest.filter((row) => !isTop(row));
    else if (latestStarts(used(), size)[0] < 0 && rest.length > size) rows = rest.slice(1);
  }
  if (isDense) rows = rows.map((row) => ({ ...row, cells: filled(row.cells) }));
  refuseOddRow(
    rows.filter((row) => !isFiller(row)),
    size,
  );
  return placeGrids(rows, used(), size).map((start) => {
    const grid = rows.slice(start, start + size);
    const cells = gridOf(
      cropped(grid, size),
      grid.map(({ line }) => line),
    );
    // After a missing row, the top of the next grid fills this one up.
    if (strayGap(grid, size) > 0 && describeClash(cells)) throw shortGrid(grid, size);
    return { cells, line: grid[0].line };
  });
}

/** The column that labels the rows, or −1. A count is a label only if the rows have a cell too many for it. */
function labelColumn(rows: Row[]): number {
  const column = least(rows.map(margin));
  if (rows.every(({ cells }) => cells[column] === LABEL)) return column;
  const values = rows.map(({ cells }) =>
    /[\da-z\u0100-\u01ff]/i.test(cells[column]) ? valueAt(cells, column) : Number.NaN,
  );
  const period = values.indexOf(values[0], 1) > 0 ? values.indexOf(values[0], 1) : rows.length;
  if (!values.every((value, i) => value === values[0] + (i % period) || rows[i].cells[column] === LABEL))
    return -1;
  const isOneGrid = /[01a]/i.test(rows[0].cells[column]) && SIZES.includes(period);
  const size = isOneGrid ? period : 9;
  if (!isOneGrid && (rows.length % 9 > 0 || rows.some(({ cells }) => cells.trimEnd().length > column + 10)))
    return -1;
  const hasSpare =
    rows[0].cells.length > column + size && rows.some(({ cells }) => filled(cells).length !== size);
  return hasSpare ? column : -1;
}

/** Whether every cell is written out, so that empty fields are only margins and spacing. */
function isDenseRange(rows: Row[]): boolean {
  const size = filled(rows[0].cells).length;
  if (!SIZES.includes(size) || rows.some(({ cells }) => filled(cells).length !== size)) return false;
  const shapes = new Set(rows.map(({ cells }) => cells.trimEnd().replace(/\S/g, 'x')));
  return (
    shapes.size === 1 ||
    rows.some(({ cells }) => /[0.x_*?-]/i.test(cells)) ||
    (size === 9 && rows.length % 9 === 0)
  );
}

function sizeOfRange(rows: Row[], body: Row[]): number {
  const width = commonWidth(rows);
  const needed = most(
    (body.length > 0 ? rows.filter((row) => !isHeading(row.cells)) : rows)
      .map(({ cells }) => Math.max(cells.trim().length, Math.min(highest(cells), width)))
      .concat(0),
  );
  if (needed <= 9 && width >= 9) return 9;
  return SIZES.includes(width) ? width : (SIZES.find((size) => size >= needed && size <= width) ?? width);
}

function commonWidth(rows: Row[]): number {
  return rows.map(({ cells }) => cells.length).sort((a, b) => a - b)[rows.length >> 1];
}

function refuseOddRow(rows: Row[], size: number): void {
  if (rows.length === 0) return;
  const width = commonWidth(rows);
  const odd = rows.find(({ cells }) => cells.length !== width || cells.includes(LABEL));
  if (odd?.cells.includes(LABEL))
    throw new Misread(
      odd.line,
      'starts with something that is neither a cell nor a label like those beside it',
    );
  if (odd)
    throw new Misread(odd.line, `has ${counted(odd.cells.length, 'cell')}; the rows beside it have ${width}`);
  if (SIZES.includes(size) && width >= size) return;
  const fault = SIZES.includes(size)
    ? `has ${width} cells, but size is ${size}`
    : rows.length === width
      ? `starts a grid of ${width} rows: ${noSuchSize(width)}`
      : wrongCellCount(width);
  throw new Misread(rows[0].line, fault);
}

/**
 * Where grids start. An empty row may belong to a grid or lie between two. The answer is the only way to cover
 * the used rows with the fewest grids, or else the only evenly spaced way.
 */
function placeGrids(rows: Row[], used: boolean[], size: number): number[] {
  const latest = latestStarts(used, size);
  if (latest[0] < 0) throw shortGrid(rows, size);
  const earliest = latestStarts(used.toReversed(), size).map((start) => used.length - size - start);
  if (latest.every((start, i) => start === earliest.at(-1 - i))) return latest;
  const step = (used.length - size) / (latest.length - 1);
  if (Number.isInteger(step) && used.every((isUsed, row) => !isUsed || row % step < size)) {
    return latest.map((_, i) => i * step);
  }
  throw new Misread(
    rows[0].line,
    'starts a range whose empty rows could lie inside its grids or outside them; write 0 in the blank cells',
  );
}

function latestStarts(used: boolean[], size: number): number[] {
  const starts: number[] = [];
  for (let row = used.indexOf(true); row >= 0; row = used.indexOf(true, row + size)) starts.push(row);
  for (let i = starts.length - 1; i >= 0; i--)
    starts[i] = Math.min(starts[i], (starts[i + 1] ?? used.length) - size);
  return starts;
}

/** The cells of one grid's rows, without the empty columns around them. */
function cropped(rows: Row[], size: number): string {
  const width = commonWidth(rows);
  const left = least(rows.map((row) => (row.cells.trim() ? margin(row) : width)));
  const right = most(rows.map(({ cells }) => cells.trimEnd().length));
  const start = Math.max(0, right - size);
  if (start === Math.min(left, width - size)) {
    return rows.map(({ cells }) => cells.slice(start, start + size).padEnd(size)).join('');
  }
  const fault =
    right - left > size
      ? `of ${right - left} columns; one of ${size} rows has ${size}`
      : 'with empty columns on both sides, so its edges are unclear; write 0 in its blank cells';
  throw new Misread(rows[0].line, `starts a grid ${fault}`);
}

/** The first row after an empty line that is not between bands, unless all the rows are spaced out. */
function strayGap(rows: Row[], size: number): number {
  if (rows.slice(1).every(({ afterGap }) => afterGap)) return -1;
  return rows.findIndex(({ afterGap }, i) => afterGap && i % boxSides(size).boxRows > 0);
}

function shortGrid(rows: Row[], size: number): Misread {
  const stray = strayGap(rows, size);
  const end = stray > 0 ? stray : rows.length;
  const count = end % size || size;
  if (rows.length === 1)
    return new Misread(rows[0].line, `${wrongCellCount(rows[0].cells.length)}, and it has no rows beside it`);
  return new Misread(
    rows[end - count].line,
    `starts a grid that has only ${counted(count, 'row')}; a ${size}×${size} grid has ${size}`,
  );
}
