import { describeClash } from '../grid.ts';
import { SIZES } from '../shape.ts';
import { attempt, Misread, type Sink } from './found.ts';
import { filled, gridsInRange, isFiller, isHeading, type Row } from './range.ts';
import { EMPTY, gridOf, highest, isWholeGrid, LABEL } from './symbols.ts';

/** With its dividers, no single grid has more. */
const MAX_GRID_ROWS = 140;

/** Gathers consecutive rows until it is certain how they divide into grids. */
export class Rows {
  private readonly sink: Sink;
  private rows: Row[] = [];
  private solid: Row[] = [];
  /** Whether every row so far could also be a whole small grid: 16, 36 or 64 low digits. */
  private maybeSmall = true;
  private afterGap = false;

  constructor(sink: Sink) {
    this.sink = sink;
  }

  get isEmpty(): boolean {
    return this.solid.length === 0;
  }

  add(given: Row): void {
    const row = { ...given, afterGap: this.afterGap };
    this.afterGap = false;
    if (isFiller(row)) {
      this.rows.push(row);
      return;
    }
    const last = this.solid.at(-1);
    if (last && this.maybeSmall && last.cells.length !== row.cells.length) this.close();
    else if (last && (last.cells.length !== row.cells.length || (last.spaced && !row.spaced)))
      this.closeIfWhole();
    this.rows.push(row);
    this.solid.push(row);
    const small = this.smallGrid(row);
    this.maybeSmall &&= small !== undefined;
    if (this.maybeSmall) {
      // A repeated digit rules out a row.
      if (this.sink.size || /([1-8]).*\1/.test(small as string)) this.close();
    } else if (this.isPlainGrid()) this.closeIfWhole();
  }

  /** An empty line ends whole grids, and is allowed inside one. */
  gap(): void {
    this.afterGap = true;
    if (!this.maybeSmall) this.closeIfWhole();
  }

  close(): void {
    if (this.rows.length === 0) return;
    const { rows, solid, maybeSmall, sink } = this;
    this.reset();
    const [{ cells: top, line }] = rows;
    if (solid.length === 0 && SIZES.includes(rows.length) && top.trim().length === rows.length) {
      sink.add({ cells: new Uint8Array(rows.length ** 2), line });
    }
    if (!maybeSmall) {
      for (const found of gridsInRange(rows, sink.size)) sink.add(found);
      return;
    }
    const large = sink.size || solid.length < 16 ? undefined : attempt(() => gridsInRange(rows));
    if (Array.isArray(large) && !large.some(({ cells }) => describeClash(cells))) {
      const size = Math.sqrt(large[0].cells.length);
      const side = Math.sqrt(size);
      throw new Misread(
        solid[0].line,
        `starts lines that could be rows of ${size}×${size} or puzzles of ${side}×${side}; say which with ?size=${size} or ?size=${side}`,
      );
    }
    for (const row of solid)
      sink.add({ cells: gridOf(this.smallGrid(row) as string, [row.line]), line: row.line });
  }

  private closeIfWhole(): void {
    if (this.rows.length < 4 || this.rows.length > MAX_GRID_ROWS) return;
    const grids = attempt(() => gridsInRange(this.rows, this.sink.size));
    if (grids instanceof Misread) return;
    this.reset();
    for (const found of grids) this.sink.add(found);
  }

  private reset(): void {
    this.rows = [];
    this.solid = [];
    this.maybeSmall = true;
  }

  private smallGrid(row: Row): string | undefined {
    const cells = row.cells.replace(LABEL, '');
    const size = Math.sqrt(cells.length);
    if (!isWholeGrid(cells.length)) return undefined;
    const fits = this.sink.size ? this.sink.size === size : highest(cells) <= size && !cells.includes(EMPTY);
    return fits ? cells : undefined;
  }

  /** Whether no later row can change how these are read. */
  private isPlainGrid(): boolean {
    const { rows, solid } = this;
    const bare = ({ cells }: Row): string => cells.replace(LABEL, '').trim();
    return (
      solid.length === filled(bare(solid[0])).length &&
      solid.every((row) => bare(row).length === solid.length && !bare(row).includes(EMPTY)) &&
      !isHeading(solid[0].cells) &&
      !rows.some((row) => isFiller(row) && solid.some(({ cells }) => cells.trim().includes(row.cells[0])))
    );
  }
}
