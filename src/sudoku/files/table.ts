import { counted, quoted } from '../../text/wording.ts';
import { cellOf, splitFields } from './cells.ts';
import { CELL, zeroBlanks } from './characters.ts';
import { Misread } from './misread.ts';
import { BANK_HASH, type GridRecord, readRating, readSpreadGrid } from './records.ts';
import { damagedField, describeBroken } from './suspects.ts';

const PUZZLE =
  /^(?:sudoku )?(?:puzzles?|quiz(?:zes)?|questions?|problems?|grids?|boards?|sudokus?)(?: ?\d| string)?$/;
const SOLUTION = /\b(?:solutions?|answers?|solved)\b/;
const RATINGS = [/^(?:\w+ )?ratings?(?: \w+)?$/, /^difficulty(?: \w+)?$/];
const OTHER = /^(?:id|hash|name|clues|givens|source)$/;
const WHOLE_GRID = new RegExp(`^[='\`]?(${CELL}{81})\`?$`);

/** The columns that a header row names. */
export class Table {
  private readonly delimiter: string;
  private readonly names: string[];
  private readonly ratingColumn: number;
  private readonly solutionColumns: boolean[];
  /** The first of 81 columns that hold a cell each, or −1. */
  private readonly firstCellColumn: number;
  private puzzleColumn: number;
  /** False while the header may be a title that has a comma in it. */
  private isCertain: boolean;

  private constructor(delimiter: string, names: string[]) {
    this.delimiter = delimiter;
    this.names = names;
    this.isCertain = names.filter(isKnownName).length > 1;
    this.puzzleColumn = names.findIndex((name) => PUZZLE.test(name));
    this.solutionColumns = names.map((name) => SOLUTION.test(name));
    this.ratingColumn =
      RATINGS.map((it) => names.findIndex((name) => it.test(name))).find((i) => i >= 0) ?? -1;
    const numbered = names.map((name) => (/\d$/.test(name) ? 'n' : '-')).join('');
    this.firstCellColumn = numbered.split('n').length === 82 ? numbered.indexOf('n'.repeat(81)) : -1;
  }

  static fromHeader(text: string): Table | undefined {
    for (const delimiter of '\t;,| ') {
      if (!text.includes(delimiter)) continue;
      const names = fieldsOf(text, delimiter).map(plainName);
      const given = names.filter(Boolean);
      if (given.length < 2 || new Set(given).size < given.length || /[\d.]{25}/.test(text)) continue;
      // Spaces also separate the words of a title.
      if (delimiter === ' ' && !given.every(isKnownName)) continue;
      const table = new Table(delimiter, names);
      if (table.firstCellColumn >= 0 || given.some((name) => isKnownName(name) && !OTHER.test(name)))
        return table;
    }
    return undefined;
  }

  /** The record on a line, if the line is one of this table's and holds a puzzle. */
  read(text: string, line: number): GridRecord | undefined {
    const fields = fieldsOf(text, this.delimiter);
    if (fields.length < 2) return undefined;
    const grids = fields.map(gridIn);
    const puzzles =
      this.firstCellColumn >= 0
        ? this.cellColumns(fields)
        : grids.flatMap((grid, i) => (grid && !this.solutionColumns[i] ? grid : []));
    const solutions = grids.filter((grid, i) => grid && this.solutionColumns[i]).length;
    if (puzzles.length === 0) {
      if (solutions > 0) throw this.withoutPuzzle(fields, line);
      return undefined;
    }
    this.isCertain = true;
    if (this.puzzleColumn < 0) this.puzzleColumn = grids.indexOf(puzzles[0]);
    const broken = fields.find(
      (field, i) => field && !grids[i] && PUZZLE.test(this.names[i]) && field.length > 24,
    );
    if (broken) throw new Misread(line, describeBroken(broken));
    const hash = fields.find(
      (field, i) => BANK_HASH.test(field) && (i === 0 || /^(?:id|hash)$/.test(this.names[i])),
    );
    return { grids: puzzles, solutions, hash, rating: this.ratingIn(fields, line) };
  }

  /** Refuses a line without a puzzle if it fills the table's columns as a record does. */
  refuseIfRecord(text: string, line: number): void {
    const fields = fieldsOf(text, this.delimiter);
    const isRecord =
      fields.length === this.names.length && fields.filter((it) => /[\p{L}\d]/u.test(it)).length > 1;
    if (isRecord && this.isCertain && this.delimiter !== ' ' && !/^\W*(?:total|sum|count)\b/i.test(text)) {
      throw this.withoutPuzzle(fields, line);
    }
  }

  private withoutPuzzle(fields: string[], line: number): Misread {
    const field = fields[this.puzzleColumn];
    if (!field) return new Misread(line, 'is a row of the table without a puzzle');
    return new Misread(line, damagedField(field) ?? describeBroken(field));
  }

  private cellColumns(fields: string[]): string[] {
    const cells = fields
      .slice(this.firstCellColumn, this.firstCellColumn + 81)
      .map(cellOf)
      .join('');
    const fits =
      cells.length === 81 &&
      fields.length >= this.names.length &&
      !fields.slice(this.names.length).some(Boolean);
    return fits && cells.trim() ? [zeroBlanks(cells)] : [];
  }

  private ratingIn(fields: string[], line: number): number | null {
    if (this.ratingColumn < 0) return null;
    const extra = fields.slice(this.names.length).find(Boolean);
    if (extra === undefined) return readRating(fields[this.ratingColumn] ?? '', line);
    throw new Misread(
      line,
      `has ${quoted(extra)} beyond the header's ${counted(this.names.length, 'column')}, so its rating is unclear; quote any field that holds the separator`,
    );
  }
}

function fieldsOf(text: string, delimiter: string): string[] {
  return delimiter === ' ' ? text.trim().split(/\s+/) : splitFields(text, delimiter);
}

/** `SE_Rating`, `seRating` and `'SE rating'` → `se rating`. */
function plainName(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();
}

function isKnownName(name: string): boolean {
  return [PUZZLE, OTHER, ...RATINGS, /^(?:solutions?|answers?)$/].some((it) => it.test(name));
}

function gridIn(field: string): string | undefined {
  if (field.length < 81) return undefined;
  const cells = WHOLE_GRID.exec(field)?.[1];
  if (cells) return /[\d.]/.test(cells) ? zeroBlanks(cells) : undefined;
  return readSpreadGrid(field);
}
