import { quoted } from '../../text/wording.ts';
import { type CellLine, EMPTY, LABEL } from './cells.ts';
import { zeroBlanks } from './characters.ts';
import { Misread, wrongCellCount } from './misread.ts';

export interface Row extends CellLine {
  line: number;
  /** Nine characters, of which each space is a blank. */
  spaced?: boolean;
}

/** The 81 digits of nine rows, without any row labels and empty columns around them. */
export function joinRows(rows: Row[]): string {
  refuseStraySpaces(rows);
  if (rows.every(({ cells }) => cells.length === 9 && !cells.includes(LABEL))) return digitsOf(rows, 0);
  const filled = rows.map(({ cells }) => cells.replaceAll(EMPTY, ''));
  if (filled.every((cells) => cells.length === 9 && !cells.includes(LABEL)))
    return zeroBlanks(filled.join(''));

  const width = commonWidth(rows);
  const odd = rows.find(({ cells }) => cells.length !== width);
  if (odd)
    throw new Misread(
      odd.line,
      `${wrongCellCount(odd.cells.length)}${width > 9 ? `; the rows beside it have ${width}` : ''}`,
    );
  const left = Math.min(...rows.map(({ cells }) => cells.length - cells.trimStart().length));
  const right = Math.max(...rows.map(({ cells }) => cells.trimEnd().length));
  if (width > left + 9 && right <= left + 10 && hasLabels(rows, left)) return digitsOf(rows, left + 1);
  const stray = rows.find(({ cells }) => cells.includes(LABEL));
  if (stray)
    throw new Misread(stray.line, `has ${quoted(stray.first)}, which is neither a digit nor a blank`);
  if (right - left > 9)
    throw new Misread(rows[0].line, `starts a grid of ${right - left} columns; a grid has 9`);
  const start = Math.max(0, right - 9);
  if (start === Math.min(left, width - 9)) return digitsOf(rows, start);
  throw new Misread(
    rows[0].line,
    'starts a grid with empty columns on both sides, so its edges are unclear; write 0 in its blank cells',
  );
}

function digitsOf(rows: Row[], start: number): string {
  return zeroBlanks(rows.map(({ cells }) => cells.slice(start, start + 9)).join(''));
}

function commonWidth(rows: Row[]): number {
  return rows.map(({ cells }) => cells.length).sort((a, b) => a - b)[4];
}

function hasLabels(rows: Row[], column: number): boolean {
  const number = (row: Row): number => Number.parseInt(row.first, 10);
  return (
    rows.every(({ cells }) => cells[column] === LABEL) ||
    rows.every((row, i) => row.cells[column] !== EMPTY && number(row) === number(rows[0]) + i)
  );
}

/** `5 3 4 6 7` is a row with spaces for blanks only if all nine are written that way; else it was cut short. */
function refuseStraySpaces(rows: Row[]): void {
  const spaced = rows.find((row) => row.spaced && row.cells.includes(EMPTY));
  if (spaced && !rows.every((row) => row.spaced)) {
    throw new Misread(spaced.line, wrongCellCount(spaced.cells.replaceAll(EMPTY, '').length));
  }
}
