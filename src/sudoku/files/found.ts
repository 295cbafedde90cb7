import type { Grid } from '../grid.ts';

/** What a file calls a grid. A `paired` one is the solution in the record of the puzzle just before. */
export type Role = 'puzzle' | 'solution' | 'paired' | 'progress';

/** What the reader of every format yields. */
export interface Found {
  cells: Grid;
  line: number;
  id?: string;
  rating?: number | null;
  role?: Role;
}

export interface Sink {
  /** The size that the user says every grid has. */
  size?: number;
  add(found: Found): void;
}

/** Text that cannot be read without guessing. The message completes a sentence that starts with the line. */
export class Misread {
  readonly line: number;
  readonly message: string;

  // Not an Error: readers try a reading and drop it often enough for stack traces to cost.
  constructor(line: number, message: string) {
    this.line = line;
    this.message = message;
  }
}

export function attempt<Result>(read: () => Result): Result | Misread {
  try {
    return read();
  } catch (error) {
    if (error instanceof Misread) return error;
    throw error;
  }
}
