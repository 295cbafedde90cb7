import { Refusal } from '../../refusal.ts';
import { counted, grouped } from '../../text/wording.ts';
import { describeClash, parseDigits } from '../grid.ts';
import type { SetOutline, SetPuzzle } from './chunks.ts';
import { Misread } from './misread.ts';
import { type Found, type GridSink, scanGrids } from './scanner.ts';

/** More than fit in an upload of one puzzle a line, and few enough for `sampleRanks`. */
export const MAX_FILE_PUZZLES = 2_000_000;

export interface FileOutline extends SetOutline {
  skippedSolutions: number;
}

/** Hands each puzzle of a file to `keep`, in order. A refusal can come after some have been handed over. */
export function readPuzzleFile(text: string, keep: (puzzle: SetPuzzle) => void): FileOutline {
  const collector = new Collector(keep);
  try {
    scanGrids(text, collector);
    return collector.finish();
  } catch (error) {
    if (!(error instanceof Misread)) throw error;
    throw new Refusal('malformed', `line ${error.line} ${error.message}`);
  }
}

/** Tells puzzles from their solutions, checks their clues and gives them ids. */
class Collector implements GridSink {
  private readonly keep: (puzzle: SetPuzzle) => void;
  private readonly outline: FileOutline = { count: 0, minRating: null, maxRating: null, skippedSolutions: 0 };
  private readonly hashes = new Set<number>();
  /** The last puzzle, until its solution has come. */
  private unsolved: string | undefined;
  /** A grid that the file calls a solution, waiting for the puzzle after it. */
  private early: { grid: string; line: number } | undefined;
  private declaredCount: { value: number; line: number } | undefined;
  private lastNumber = Number.NaN;

  constructor(keep: (puzzle: SetPuzzle) => void) {
    this.keep = keep;
  }

  grids(found: Found): void {
    const { line, grids } = found;
    this.outline.skippedSolutions += found.solutions ?? 0;
    const isPair = grids.length === 2 && !found.listed && isFull(grids[0]) !== isFull(grids[1]);
    if (isPair) {
      const [puzzle, solution] = isFull(grids[0]) ? grids.toReversed() : grids;
      this.puzzle(puzzle, found);
      if (!this.takeAsSolution(solution))
        throw new Misread(line, 'has a full grid that does not solve the puzzle beside it');
      return;
    }
    for (const grid of grids) {
      // A record with a hash of its own is a puzzle, even a full one.
      if (!found.hash && this.takeAsSolution(grid)) continue;
      if (found.calledSolution && isFull(grid) && !this.early) this.early = { grid, line };
      else this.puzzle(grid, found);
    }
  }

  number(value: number, line: number): void {
    const { count } = this.outline;
    const numbersNext = value === count + 1 || value === this.lastNumber + 1 || (value === 0 && count === 0);
    if (numbersNext) this.lastNumber = value;
    else if (count === 0 && !this.declaredCount) this.declaredCount = { value, line };
    else throw strayNumber(value, line, '');
  }

  finish(): FileOutline {
    const { count } = this.outline;
    if (this.early) throw straySolution(this.early.line);
    if (this.declaredCount && this.declaredCount.value !== count) {
      throw strayNumber(
        this.declaredCount.value,
        this.declaredCount.line,
        ` (the file has ${counted(count, 'puzzle')})`,
      );
    }
    if (count > 0) return this.outline;
    throw new Refusal(
      'malformed',
      'The file holds no puzzle. A puzzle is 81 cells on one line, or nine lines of nine, with 0 or . for a blank.',
    );
  }

  private takeAsSolution(grid: string): boolean {
    if (this.unsolved === undefined || !solves(grid, this.unsolved)) return false;
    this.unsolved = undefined;
    this.outline.skippedSolutions++;
    return true;
  }

  private puzzle(puzzle: string, { line, hash, rating = null }: Found): void {
    const { outline, early } = this;
    const clash = describeClash(parseDigits(puzzle));
    if (clash) throw new Refusal('impossible', `line ${line} has a puzzle whose clues clash: ${clash}`);
    if (++outline.count > MAX_FILE_PUZZLES) {
      throw new Refusal(
        'too-large',
        `The file holds more than the limit of ${grouped(MAX_FILE_PUZZLES)} puzzles.`,
      );
    }
    if (rating !== null) {
      outline.minRating = Math.min(rating, outline.minRating ?? rating);
      outline.maxRating = Math.max(rating, outline.maxRating ?? rating);
    }
    this.keep({ id: this.idFor(hash), puzzle, rating });
    this.unsolved = isFull(puzzle) ? undefined : puzzle;
    this.early = undefined;
    if (early && !this.takeAsSolution(early.grid)) throw straySolution(early.line);
  }

  private idFor(hash: string | undefined): string {
    const position = String(this.outline.count);
    if (hash === undefined) return position;
    const known = this.hashes.size;
    this.hashes.add(Number.parseInt(hash, 16));
    return this.hashes.size > known ? hash : `${hash}-${position}`;
  }
}

function isFull(grid: string): boolean {
  return !grid.includes('0');
}

function solves(grid: string, puzzle: string): boolean {
  if (!isFull(grid)) return false;
  for (let cell = 0; cell < 81; cell++) if (puzzle[cell] !== '0' && puzzle[cell] !== grid[cell]) return false;
  return describeClash(parseDigits(grid)) === undefined;
}

function straySolution(line: number): Misread {
  return new Misread(line, 'is called a solution, but solves neither the puzzle before it nor the one after');
}

function strayNumber(value: number, line: number, aside: string): Misread {
  return new Misread(
    line,
    `has only the number ${value}, which is not a grid and neither counts nor numbers the puzzles${aside}`,
  );
}
