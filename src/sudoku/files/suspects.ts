import { quoted } from '../../text/wording.ts';
import { cellOf, splitFields } from './cells.ts';
import { CELL, MAX_PLAIN_LINE } from './characters.ts';
import { wrongCellCount } from './misread.ts';

// What tells a broken puzzle, which refuses the file, from a title, which is skipped.

const ROUNDED = /(?<![\w.,])\d(?:[.,]\d{1,20})?e\+?[4-8]\d(?!\w)/i;
const SHORT_VALUE = new RegExp(`\\b(?:puzzle|quiz|grid|board|data)["']? ?[:=] ?["'](${CELL}{0,80})["']`, 'i');
// Unbounded, a run of many megabytes would overflow the matcher's stack.
const RUNS = new RegExp(`${CELL}{25,${MAX_PLAIN_LINE}}`, 'g');
const DATES = /\b(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d{4}|\d\d?:\d\d(?::\d\d)?)(?![\d.]{2})/g;
const ROW_OF_CELLS = /^[\s"'|]{0,9}[\d.]{9}(?![\d.])|(?:(?<![\w.])[\d.][\s,;|'"]{1,4}){6}[\d.](?![\w.])/;
const CUT_BANK_RECORD = /^\s*(?=[a-f]*\d)[\da-f]{12}(?:[\s,;][\d.\s,;]*)?$/i;
const GRID_SIZED_WORD = /^\s*[\p{L}\d.]{75,90}\s*$/u;
const OTHER_GRID =
  /(?<![\w#.])(?:[\w#.]{75,90}(?![\w#.])|(?:[\d.]{9}[\s,/|]{1,3}){8}|(?:[\d.]{3}[\s,/|]{1,3}){25}|(?:[\d.][\s,/|]{1,3}){75})/;
const ONLY_DOTS = /^\s*(?:\.\s*){7,}$/;
/** A header such as `c1,c2,c3,…` has as many digits as a row. */
const NUMBERED_NAMES = /[a-z]1\W{1,4}[a-z]{1,9}2\W{1,4}[a-z]{1,9}3/i;

/** Runs of cell characters long enough to be meant as a grid. A rule of dashes or stars is none. */
export function* longRuns(text: string): Generator<{ cells: string; index: number }> {
  for (const { 0: cells, index } of text.matchAll(RUNS)) {
    if (/\d/.test(cells) || (cells.length > 70 && !/[^.]/.test(cells))) yield { cells, index };
  }
}

/** Damage that shows even where the rest of the line is sound. */
export function damagedField(text: string): string | undefined {
  const rounded = ROUNDED.exec(text)?.[0];
  if (rounded) {
    return `has ${quoted(rounded)}: a spreadsheet has rounded the grid to a number; import that column as text and save again`;
  }
  const short = SHORT_VALUE.exec(text)?.[1];
  return short === undefined ? undefined : wrongCellCount(short.length);
}

/** A puzzle that is broken, or in another layout, on a line that also has whole grids. `rest` is the line without those. */
export function damagedNeighbour(rest: string): string | undefined {
  const item = /^\s*\[[^[{]*$/.test(rest) ? /["']([\d.]+)["']/.exec(rest)?.[1] : undefined;
  const other = item ?? OTHER_GRID.exec(rest)?.[0];
  if (!other) return undefined;
  return `has ${quoted(other)} beside a whole grid; write each puzzle as 81 digits`;
}

/** A spreadsheet's row of digits with something else in one cell. */
export function badCell(text: string): string | undefined {
  for (const delimiter of '\t;,') {
    const fields = splitFields(text, delimiter);
    if (fields.length !== 9) continue;
    const bad = fields.filter((field) => cellOf(field) === undefined);
    const digits = fields.filter((field) => /^\d$/.test(field));
    if (bad.length === 1 && digits.length >= 2) {
      return `has ${quoted(bad[0])}, which is neither a digit nor a blank`;
    }
  }
  return undefined;
}

/** What is wrong with text that should have been a grid or a row. */
export function describeBroken(text: string): string {
  const word = text.split(/[\s,;|"'=<>]+/, MAX_PLAIN_LINE).reduce((a, b) => (b.length > a.length ? b : a));
  const subject = word.length >= 25 ? word : text;
  const stranger = /[^\d.xX_*?\s,;|:/+'"[\](){}-]/u.exec(subject)?.[0];
  if (stranger && !/^\s*[\da-f]{12}\b/i.test(subject)) {
    return `has ${quoted(stranger)}, which is neither a digit nor a blank`;
  }
  const count = subject.replace(/^\s*[\da-f]{12}\b/i, '').replace(/[^\d.xX_*?-]/g, '').length;
  if (/[,;|/\s]/.test(subject.trim()) && (count === 9 || count === 81)) {
    return `has uneven groups of cells: ${quoted(text.trim())}`;
  }
  if (count >= MAX_PLAIN_LINE) return 'has thousands of cells in one run; put each grid on a line of its own';
  const stripped = count > 60 && count < 81 && /^[1-9]\d*$/.test(subject);
  return (
    wrongCellCount(count) +
    (stripped ? ' (if a spreadsheet dropped leading zeros, import the column as text)' : '')
  );
}

/** For a line that could not be read: whether it is more like a puzzle than like a title or a rule. */
export function looksLikePuzzle(line: string): boolean {
  if (NUMBERED_NAMES.test(line)) return false;
  if (CUT_BANK_RECORD.test(line) || GRID_SIZED_WORD.test(line) || ONLY_DOTS.test(line)) return true;
  const text = line.replace(DATES, '').replace(/^\W*[-=*_]{3} +\d{1,7} +[-=*_]{3}\W*$/, '');
  const digits = text.replace(/\P{Nd}/gu, '').length;
  if (digits === 0) return false;
  if (ROW_OF_CELLS.test(text)) return true;
  const letters = text.replace(/\P{L}|x/giu, '').length;
  const cells = digits + text.replace(/[^.x]/gi, '').length;
  const isProperty = /\p{L}{2}["']? ?[:=]/u.test(text);
  const mistypedRow = letters <= 3 && cells >= 7 && !isProperty;
  // No proper puzzle has fewer than 17 clues. A property such as `"time": 1253088000000.123456` needs more.
  const mistypedGrid = cells > 2 * letters && (cells >= 70 || (digits >= 17 && !isProperty));
  return letters === 0 || mistypedRow || mistypedGrid;
}
