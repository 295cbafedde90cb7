// What tells a broken puzzle, which refuses the file, from a title, which is skipped.
import { quoted } from '../../text/wording.ts';
import { fieldsOf, NUMBERED_NAMES } from './cells.ts';
import { cellOf, isWholeGrid, wrongCellCount } from './symbols.ts';

const ROUNDED = /(?<![\w.,])\d(?:[.,]\d{1,20})?e\+?(?:1[0-5]|[3-8]\d)(?!\w)/i;
const SHORT_VALUE = /\b(?:puzzle|quiz|grid|board|data)["']? ?[:=] ?["']([\d.x_*?-]{0,80})["']/i;
/** Dates, times, and sizes such as `16x16`. */
const FIGURES =
  /\b(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d{4}|\d\d?:\d\d(?::\d\d)?)(?![\d.]{2})|\b\d{1,4}x\d{1,4}\b(?=.*[a-wyz])|(?<=[a-wyz] )\d\d?x\d\d?\b/gi;
const ROW_OF_CELLS = /^[\s"'|]{0,9}[\d.]{9}(?![\d.])|(?:(?<![\w.])[\d.][\s,;|'"]{1,4}){6}[\d.](?![\w.])/;
const SMALL_GRID = /(?<![\w.])(?=\.*\d)[0-4.]{14,18}(?![\w.])/;
const SPREAD_LETTERS = /(?:(?<![\w.])[a-z\d.][\s,;|'"]{1,4}){70}/i;
const CUT_BANK_RECORD = /^\s*(?=[a-f]*\d)[\da-f]{12}(?:[\s,;][\d.\s,;]*)?$/i;
const OTHER_GRID =
  /(?<![\w#.])(?:[\w#.]{75,90}(?![\w#.])|(?:[\d.]{9}(?:\\n|[\s,/|]{1,3})){8}|(?:[\d.]{3}[\s,/|]{1,3}){25}|(?:[\d.]\d?[\s,/|]{1,3}){75})/;
const UNREAD_FORMATS: [RegExp, string][] = [
  [/^(?=.*[1-9]{3})[\s|]*(?:u?[1-9]{1,9}[\s|]+){8}u?[1-9]{1,9}[\s|]*$|^[\d.]{729}$/, 'has pencil marks'],
  [/^\s*param\s.*:=/, 'is AMPL data'],

  [/^(?:[\da-f]{12} [\d.]{81} {1,2}\d\d?\.\d ?){2}|^(?:[\d.]{81}){3}/, ''],
];

/** Damage that shows even where the rest of the line is sound. `rest` is the line without its whole grids. */
export function damageIn(rest: string, hasGrids: boolean): string | undefined {
  const rounded = ROUNDED.exec(rest)?.[0];
  if (rounded && !(hasGrids && /e\+?1\d$/i.test(rounded))) {
    return `has ${quoted(rounded)}: a spreadsheet has rounded the grid to a number; import that column as text and save again`;
  }
  const short = SHORT_VALUE.exec(rest)?.[1];
  if (short !== undefined) return wrongCellCount(short.length);
  const item = /^\s*\[[^[{]*$/.test(rest) ? /["']([\d.]+)["']/.exec(rest)?.[1] : undefined;
  const other = hasGrids && (item ?? OTHER_GRID.exec(rest)?.[0]);
  return other ? `has ${quoted(other)} beside a whole grid; write the grids of a line alike` : undefined;
}

export function unreadFormat(line: string): string | undefined {
  const name = UNREAD_FORMATS.find(([pattern]) => pattern.test(line))?.[1];
  if (name === '')
    return 'has records run together; with curl, use --data-binary, because -d removes line breaks';
  return name && `${name}, which cannot be read; save the clues alone, as a plain grid`;
}

/** Whether an unbroken word that is no grid was meant as one. A rule of dashes or stars was not. */
export function isBrokenGrid(word: string): boolean {
  if (/[\d.x_*?-]{25}/i.test(word))
    return /[\da-wyz]/i.test(word.replace(/^[a-z]+|[a-z]+$/gi, '')) || /^\.{71}/.test(word);
  return word.length > 90 && word.replace(/[^0._*-]/g, '').length > word.length / 5;
}

/** What is wrong with text that should have been a grid or a row. */
export function describeBroken(text: string): string {
  const word = text.split(/[\s,;|"'=<>]+/).reduce((a, b) => (b.length > a.length ? b : a));
  const subject = (word.length >= 25 ? word : text).replace(/^\s*[\da-f]{12}\b/i, '');
  const count = subject.replace(/[^\w.*?-]/g, '').length;
  const stranger = (count > 90 ? /[^\w.*?\s,;|-]/u : /[^\d.x_*?\s,;|:/+'"[\](){}-]/iu).exec(subject)?.[0];
  if (stranger) return `has ${quoted(stranger)}, which is neither a digit nor a blank`;
  if (/[,;|/\s]/.test(subject.trim()) && (count === 9 || isWholeGrid(count))) {
    return `has uneven groups of cells: ${quoted(text.trim())}`;
  }
  const stripped = count > 60 && count < 81 && /^[1-9]\d*$/.test(subject);
  return (
    wrongCellCount(count) +
    (stripped ? ' (if a spreadsheet dropped leading zeros, import the column as text)' : '')
  );
}

/** For a line that could not be read: what is wrong, if it is more like a puzzle than like a title or a rule. */
export function faultOf(line: string): string | undefined {
  for (const delimiter of '\t;,') {
    const fields = fieldsOf(line, delimiter);
    const bad = fields.filter((field) => cellOf(field) === undefined || /^[a-wyz]$/i.test(field));
    if (fields.length >= 9 && bad.length === 1 && fields.filter((it) => /^\d\d?$/.test(it)).length >= 2) {
      return `has ${quoted(bad[0])}, which is neither a digit nor a blank`;
    }
  }
  return looksLikePuzzle(line) ? describeBroken(line) : undefined;
}

function looksLikePuzzle(line: string): boolean {
  if (NUMBERED_NAMES.test(line)) return false;
  if ([CUT_BANK_RECORD, SPREAD_LETTERS, /^\s*[\p{L}\d.]{75,}\s*$/u].some((it) => it.test(line))) return true;
  const text = line.replace(FIGURES, '').replace(/^\W{0,80}[-=*_]{3} +\d{1,7} +[-=*_]{3}\W*$/, '');
  const digits = text.replace(/\P{Nd}/gu, '').length;
  if (digits === 0) return false;
  const letters = text.replace(/\P{L}|x/giu, '').length;
  const cells = digits + text.replace(/[^.x]/gi, '').length;
  const isProperty = /\p{L}{2}["']? ?[:=]/u.test(text);
  const mistypedRow = letters <= 3 && cells >= 7 && !isProperty;
  // No proper 9×9 puzzle has fewer than 17 clues. A property such as `"time": 1253088000000.123456` needs more.
  const mistypedGrid = cells > 2 * letters && (cells >= 70 || (digits >= 17 && !isProperty));
  return letters === 0 || mistypedRow || mistypedGrid || ROW_OF_CELLS.test(text) || SMALL_GRID.test(text);
}
