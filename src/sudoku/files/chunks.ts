export const CHUNK_PUZZLES = 1000;

/** A puzzle of a set: 81 digits, with 0 for a blank. */
export interface SetPuzzle {
  id: string;
  puzzle: string;
  rating: number | null;
}

/** Up to `CHUNK_PUZZLES` consecutive puzzles, as they are stored. */
export interface Chunk {
  ids: string;
  ratings: string;
  grids: string;
}

/** The ratings are null when no puzzle has one. */
export interface SetOutline {
  count: number;
  minRating: number | null;
  maxRating: number | null;
}

export function packChunk(puzzles: SetPuzzle[]): Chunk {
  return {
    ids: JSON.stringify(puzzles.map(({ id }) => id)),
    ratings: JSON.stringify(puzzles.map(({ rating }) => rating)),
    grids: puzzles.map(({ puzzle }) => puzzle).join(''),
  };
}

/** The puzzles at the given places in a chunk. */
export function unpackChunk(chunk: Chunk, places: number[]): SetPuzzle[] {
  const ids: string[] = JSON.parse(chunk.ids);
  const ratings: (number | null)[] = JSON.parse(chunk.ratings);
  // A slice of the string would keep the whole chunk alive, and a sample takes a few from each of many.
  const grids = Buffer.from(chunk.grids, 'latin1');
  return places.map((place) => ({
    id: ids[place],
    puzzle: grids.toString('latin1', place * 81, place * 81 + 81),
    rating: ratings[place],
  }));
}
