import { counted, quoted } from '../../text/wording.ts';
import { fieldsOf } from './cells.ts';
import { Misread, type Role, type Sink } from './found.ts';
import { BANK_HASH, plainName, ratingName, readRating, roleOf } from './names.ts';
import { isHeading } from './range.ts';
import { addRecord, type Field } from './record.ts';
import { describeBroken } from './suspects.ts';
import { cellOf, gridOf, isWholeGrid } from './symbols.ts';

const OTHER = /^(?:id|hash|name|size|clues|givens|source)$/;
const isKnown = (name: string): boolean => Boolean(roleOf(name) ?? ratingName([name]) ?? OTHER.test(name));

/** The columns that a header row names. */
export class Table {
  readonly delimiter: string;
  private readonly names: string[];
  private readonly roles: (Role | undefined)[];
  private readonly ratingColumn: number;
  /** Runs of numbered columns that hold a cell each. */
  private readonly cellColumns: { start: number; end: number }[] = [];
  /** Only a set's own export has ids that are kept whatever they look like. */
  private readonly isExport: boolean;
  /** False while the header may be a title that has a comma in it. */
  isCertain: boolean;

  constructor(names: string[], delimiter: string) {
    this.delimiter = delimiter;
    this.names = names;
    this.roles = names.map(roleOf);
    this.ratingColumn = names.indexOf(ratingName(names) ?? '\0');
    this.isExport = names.join() === 'id,size,puzzle,rating';
    this.isCertain = names.filter(isKnown).length > 1;
    const numbered = names.map((name) => (/\d$/.test(name) ? 'n' : '-')).join('');
    for (const { 0: run, index } of numbered.matchAll(/n{81,}/g)) {
      const length = isWholeGrid(run.length) ? run.length : run.length / 2;
      for (let start = index; isWholeGrid(length) && start < index + run.length; start += length) {
        this.cellColumns.push({ start, end: start + length });
      }
    }
  }

  static fromHeader(text: string): Table | undefined {
    if (/[\d.]{16}/.test(text)) return undefined;
    for (const delimiter of '\t;,| ') {
      if (!text.includes(delimiter)) continue;
      const names = fieldsOf(text, delimiter).map(plainName);
      const given = names.filter(Boolean);
      if (given.length < 2 || new Set(given).size < given.length) continue;
      // Spaces also separate the words of a title.
      if (delimiter === ' ' && !given.every(isKnown)) continue;
      const table = new Table(names, delimiter);
      if (table.cellColumns.length > 0 || given.some((name) => isKnown(name) && !OTHER.test(name)))
        return table;
    }
    return undefined;
  }

  /** Hands on the record in `values`; false if they hold no grid. */
  read(
    values: string[],
    line: number,
    sink: Sink,
    readField: (text: string, line: number) => Field,
  ): boolean {
    if (values.length < 2) return false;
    const fields: Field[] = [];
    for (const [column, value] of values.entries()) {
      if (value.length < 16) continue;
      const field = readField(value, line);
      field.role = this.roles[column];
      fields.push(field);
    }
    const extra = values.slice(this.names.length).find(Boolean);
    for (const { start, end } of extra || values.length < this.names.length ? [] : this.cellColumns) {
      const cells = values.slice(start, end).map(cellOf).join('');
      if (cells.length < end - start || !cells.trim() || isHeading(cells)) continue;
      fields.push({ grids: [{ cells: gridOf(cells, [line]), line }] });
    }
    if (!fields.some(({ grids }) => grids.length > 0)) return false;
    if (fields.every(({ role, grids }) => role === 'solution' || grids.length === 0))
      throw this.withoutPuzzle(values, line, readField);
    if (extra && this.ratingColumn >= 0) {
      const columns = counted(this.names.length, 'column');
      throw new Misread(
        line,
        `has ${quoted(extra)} beyond the header's ${columns}, so its rating is unclear; quote any field that holds the separator`,
      );
    }
    this.isCertain = true;
    addRecord(
      sink,
      fields,
      [readRating((values[this.ratingColumn] ?? '').replace(/^'/, ''), line)],
      this.idIn(values),
    );
    return true;
  }

  /** Refuses a line without a puzzle if it fills the table's columns as a record does. */
  refuseIfRecord(values: string[], line: number, readField: (text: string, line: number) => Field): void {
    const isRecord =
      values.length === this.names.length && values.filter((it) => /[\p{L}\d]/u.test(it)).length > 1;
    if (
      isRecord &&
      this.isCertain &&
      this.delimiter !== ' ' &&
      !/^\W*(?:total|sum|count)\b/i.test(values.join())
    ) {
      throw this.withoutPuzzle(values, line, readField);
    }
  }

  private withoutPuzzle(
    values: string[],
    line: number,
    readField: (text: string, line: number) => Field,
  ): Misread {
    const value = values[this.roles.indexOf('puzzle')];
    if (!value) return new Misread(line, 'is a row of the table without a puzzle');
    return readField(value, line).fault ?? new Misread(line, describeBroken(value));
  }

  private idIn(values: string[]): string | undefined {
    // The export puts a quote before what a spreadsheet would take for a formula.
    if (this.isExport)
      return (
        values[0]
          .replace(/^'(?=[=+@-])/, '')
          .replace(/\p{Cc}/gu, '')
          .slice(0, 250) || undefined
      );
    return values.find((it, i) => BANK_HASH.test(it) && (i === 0 || /^(?:id|hash)$/.test(this.names[i])));
  }
}
