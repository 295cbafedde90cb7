import { quoted } from '../../text/wording.ts';
import { EMPTY, LABEL, readCells } from './cells.ts';
import { CELL, MAX_PLAIN_LINE, zeroBlanks } from './characters.ts';
import { Misread } from './misread.ts';
import { damagedField, damagedNeighbour, describeBroken, longRuns } from './suspects.ts';

/** The whole grids of one line, and what the line says about them. */
export interface GridRecord {
  grids: string[];
  hash?: string;
  rating?: number | null;
  /** Grids left out because their column's header calls them solutions. */
  solutions?: number;
}

export const BANK_HASH = /^[\da-f]{12}$/i;

const BANK_RECORD = new RegExp(`^[\\s"]*([\\da-f]{12})[\\s,;|"]+(${CELL}{81})(?:[\\s,;|"]+(.*))?$`, 'i');
const JOINED_RECORDS = /^(?:[\da-f]{12} [\d.]{81} {1,2}\d\d?\.\d ?){2}|^(?:[\d.]{81}){3}/;
const GRID_RUNS = new RegExp(`${CELL}{81}`, 'g');
const NAME_BEFORE = /^(?:[^:=]{1,60}[:=]|\s*\d{1,7}[.)]\s|[\s"]*[a-wyz][^,;\t]{0,60}[,;\t])/i;
const NAME_AFTER = /[\s,;]"?[a-wyz][a-z][^,;]{0,60}$/i;

/** A record of the Sudoku Exchange Puzzle Bank: 12 hex digits, the grid, the rating. */
export function readBankRecord(text: string, line: number): GridRecord | undefined {
  const [, hash, cells, rest = ''] = BANK_RECORD.exec(text) ?? [];
  if (!hash || rest.length > 80) return undefined;
  const rating = /^\d+,\d+(?![\d.])|^[^\s,;|"]*/.exec(rest)?.[0] ?? '';
  return { grids: [zeroBlanks(cells)], hash, rating: readRating(rating, line) };
}

/** A word such as `Easy` or `NA` is no rating. Anything else must be a number. */
export function readRating(field: string, line: number): number | null {
  if (/^[+-]?\d{0,15}(?:\.\d*|,(?!\d{3}$)\d+)?(?:e[+-]?\d\d?)?$/i.test(field) && /^\D?\.?\d/.test(field)) {
    const rating = Number(field.replace(',', '.'));
    if (Number.isFinite(rating)) return rating;
  }
  if (!/\d/.test(field)) return null;
  throw new Misread(line, `has the rating ${quoted(field)}; write a plain number such as 2.5`);
}

/** Every run of 81 cells in a line, whatever surrounds it. */
export function readRuns(text: string, line: number): GridRecord | undefined {
  if (JOINED_RECORDS.test(text)) {
    throw new Misread(
      line,
      'has records run together; with curl, use --data-binary, because -d removes line breaks',
    );
  }
  const grids: string[] = [];
  for (const { cells, index } of longRuns(text)) {
    const around = text.slice(Math.max(0, index - 1), index + cells.length + 1);
    if (cells.length !== 81 || /^(?!x)\p{L}|(?!x)\p{L}$/iu.test(around)) {
      const before = /[^\s,;|"'=<>[({]*$/.exec(text.slice(Math.max(0, index - 81), index))?.[0];
      const after = /^[^\s,;|"'=<>\])}]*/.exec(
        text.slice(index + cells.length, index + cells.length + 81),
      )?.[0];
      throw new Misread(line, describeBroken(before + cells + after));
    }
    grids.push(zeroBlanks(cells));
  }
  const hasNeighbours = grids.length > 0 && text.length <= MAX_PLAIN_LINE;
  const damage =
    damagedField(text) ?? (hasNeighbours ? damagedNeighbour(text.replace(GRID_RUNS, '')) : undefined);
  if (damage) throw new Misread(line, damage);
  return grids.length > 0 ? { grids } : undefined;
}

/** 81 cells with separators between them, and perhaps a name before or after. */
export function readSpreadGrid(text: string): string | undefined {
  if (text.length < 81) return undefined;
  if (/^[1-9 ]{81}$/.test(text) && /\d/.test(text) && text.includes('  ')) return zeroBlanks(text);
  const unnamed = text.replace(NAME_BEFORE, '');
  for (const candidate of new Set([text, unnamed, unnamed.replace(NAME_AFTER, '')])) {
    const cells = readCells(candidate)?.cells ?? '';
    const whole =
      cells.length === 81
        ? cells
        : cells.trim().length === 81 && !cells.trim().includes(EMPTY)
          ? cells.trim()
          : '';
    if (/[\d.]/.test(whole) && !whole.includes(LABEL)) return zeroBlanks(whole);
  }
  return undefined;
}
