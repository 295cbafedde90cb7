import { GenerateRequest as Schema } from '../contracts/puzzle-sets.ts';
import { checkValue } from '../http/validation.ts';
import { drawSeed } from '../random/seed.ts';
import { generatePuzzles as generate } from '../sudoku/generate.ts';
import { requireGenerable } from '../sudoku/sets/limits.ts';

/** As an experiment's `puzzles` takes it. */
export interface NamedPuzzle {
  id: string;
  /** Row by row, with 0 for a blank: digits up to 9×9, and above that numbers with a space between them. */
  puzzle: string;
  rating: number | null;
}

export interface GenerateRequest {
  size?: number;
  clueShare: number | number[];
  /** For each share. */
  count?: number;
  seed?: number;
}

/** The puzzles of a file, in any form that an upload may have. `size` is needed only where it fits two. */
export async function readPuzzles(
  bytes: Uint8Array,
  options: { size?: number } = {},
): Promise<NamedPuzzle[]> {
  if (!(bytes instanceof Uint8Array))
    throw new TypeError("readPuzzles takes a file's bytes, such as a Buffer");
  // Its parsers are slow to load, and a plug-in that imports `defineAlgorithm` would pay for them on each thread.
  const { readPuzzles: read } = await import('../sudoku/files/read-file.ts');
  return (await read(bytes, options)).map(({ id, puzzle, rating }) => ({ id, puzzle, rating }));
}

/** The puzzles of `POST /sudoku/puzzle-sets/generate`. */
export function generatePuzzles(request: GenerateRequest): NamedPuzzle[] {
  const { size, clueShare, count, seed = drawSeed() } = checkValue(Schema, request, 'the request');
  const clueShares = [clueShare].flat();
  requireGenerable(size, count * clueShares.length);
  return [...generate({ size, clueShares, count, seed })];
}
