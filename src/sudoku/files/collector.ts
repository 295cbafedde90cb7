import { Refusal } from '../../refusal.ts';
import { grouped } from '../../text/wording.ts';
import { describeClash, type Grid } from '../grid.ts';
import type { NewPuzzle } from '../sets/chunks.ts';
import { shapeOf } from '../shape.ts';
import { type Found, Misread, type Sink } from './found.ts';
import { MAX_FILE_PUZZLES } from './limits.ts';
import { isFull, keepsClues } from './record.ts';

const MAX_HELD = 10_000;
const ID_SLOTS = 2 ** 22;

/** Tells puzzles from their solutions, checks their clues and gives them ids. */
export class Collector implements Sink {
  readonly size: number | undefined;
  count = 0;
  skippedSolutions = 0;
  private readonly keep: (puzzle: NewPuzzle) => void;
  /** The latest run of puzzles without solutions, whose solutions may follow as a list. */
  private unsolved: { first: Grid; last: Grid; count: number } | undefined;
  private latest: Grid | undefined;
  private solutionsDue = 0;
  /** Full grids that solve nothing before them. The puzzle after them decides what they are. */
  private held: Found[] = [];
  private calledSolutions = 0;
  /** The file of an archive that is being read. Its first puzzle waits, because an only one has no number. */
  private file: { name: string; count: number; first?: NewPuzzle } | undefined;
  /** Hashes of the ids so far, in a table: a `Set` of two million takes over 100 MB. */
  private ids: Float64Array | undefined;
  private readonly seen = new Int32Array(3 * 31);

  constructor(keep: (puzzle: NewPuzzle) => void, size?: number) {
    this.keep = keep;
    this.size = size;
  }

  add(found: Found): void {
    const { cells, role } = found;
    if (role === 'progress' && this.latest && keepsClues(cells, this.latest)) return;
    if (role === 'paired') {
      this.skippedSolutions++;
      this.unsolved = undefined;
    } else if (found.id === undefined && role !== 'puzzle' && isFull(cells)) this.addFull(found);
    else {
      this.solutionsDue = 0;
      if (this.held.length > 0) this.release(cells);
      this.addPuzzle(found);
    }
  }

  /** The puzzles up to `endFile` are named after it. */
  nameFile(name: string): void {
    this.file = { name, count: 0 };
  }

  endFile(): void {
    this.release();
    if (this.file?.first) this.keep({ ...this.file.first, id: this.unique(this.file.name) });
    this.file = undefined;
  }

  private addFull(found: Found): void {
    const { cells, role } = found;
    const { unsolved } = this;
    if (this.solutionsDue > 0 && !describeClash(cells)) this.solutionsDue--;
    else if (unsolved && solves(cells, unsolved.first)) this.solutionsDue = unsolved.count - 1;
    else if (unsolved && unsolved.count > 1 && role === 'solution') this.solutionsDue = unsolved.count - 1;
    else if (unsolved && solves(cells, unsolved.last)) this.solutionsDue = 0;
    else {
      if (role === 'solution' && this.held.length >= MAX_HELD) this.calledSolutions++;
      else if (this.held.push(found) > MAX_HELD) this.release();
      return;
    }
    this.unsolved = undefined;
    this.skippedSolutions++;
  }

  private release(next?: Grid): void {
    const held = this.held.splice(0);
    if (next && held.length > 1 && solves(held[0].cells, next)) {
      this.skippedSolutions += held.splice(0).length + this.calledSolutions;
    } else if (next && solves(held[held.length - 1].cells, next))
      this.skippedSolutions += held.splice(-1).length;
    this.calledSolutions = 0;
    for (const found of held) {
      if (found.role !== 'solution') this.addPuzzle(found);
      else
        throw new Misread(
          found.line,
          'is called a solution, but solves neither the puzzles before it nor those after',
        );
    }
  }

  private addPuzzle({ cells, line, id, rating = null }: Found): void {
    const size = Math.sqrt(cells.length);
    if (this.size && size !== this.size)
      throw new Misread(line, `has a ${size}×${size} grid, but size is ${this.size}`);
    const clash = this.mayClash(cells, size) && describeClash(cells);
    if (clash) throw new Refusal('impossible', `line ${line} has a puzzle whose clues clash: ${clash}`);
    if (this.count === MAX_FILE_PUZZLES) {
      throw new Refusal(
        'too-large',
        `The file holds more than the limit of ${grouped(MAX_FILE_PUZZLES)} puzzles.`,
      );
    }
    const { file, unsolved } = this;
    if (file?.first) this.keep({ ...file.first, id: this.unique(`${file.name}:1`) });
    this.count++;
    if (file) file.first = ++file.count === 1 && id === undefined ? { id: '', cells, rating } : undefined;
    const name = id ?? (file && `${file.name}:${file.count}`);
    if (!file?.first)
      this.keep({ id: name === undefined ? String(this.count) : this.unique(name), cells, rating });
    this.latest = cells;
    this.unsolved = isFull(cells)
      ? undefined
      : { first: unsolved?.first ?? cells, last: cells, count: (unsolved?.count ?? 0) + 1 };
  }

  /** A bit for each digit of each unit, and no branches: much faster than `describeClash`, up to 25×25. */
  private mayClash(cells: Grid, size: number): boolean {
    if (size > 31) return true;
    const { rowOf, columnOf, boxOf } = shapeOf(size);
    const seen = this.seen.fill(0, 0, 3 * size);
    let twice = 0;
    for (let cell = 0; cell < cells.length; cell++) {
      const bit = 1 << cells[cell];
      const column = size + columnOf[cell];
      const box = 2 * size + boxOf[cell];
      twice |= bit & (seen[rowOf[cell]] | seen[column] | seen[box]);
      seen[rowOf[cell]] |= bit;
      seen[column] |= bit;
      seen[box] |= bit;
    }
    return twice > 1;
  }

  /** A repeated id gets its position added. */
  private unique(id: string): string {
    this.ids ??= new Float64Array(ID_SLOTS);
    let low = 0x811c9dc5;
    let high = 0x9e3779b9;
    for (let at = 0; at < id.length; at++) {
      low = Math.imul(low ^ id.charCodeAt(at), 0x01000193);
      high = Math.imul((high >>> 15) ^ high ^ id.charCodeAt(at), 0x85ebca6b);
    }
    const key = 1 + (low >>> 0) * 2 ** 20 + (high & 0xfffff);
    let slot = high >>> 10;
    while (this.ids[slot] !== 0 && this.ids[slot] !== key) slot = (slot + 1) % ID_SLOTS;
    if (this.ids[slot] === key) return `${id}-${this.count}`;
    this.ids[slot] = key;
    return id;
  }
}

function solves(grid: Grid, puzzle: Grid): boolean {
  return keepsClues(grid, puzzle) && !isFull(puzzle) && describeClash(grid) === undefined;
}
