import { setImmediate as nextTurn } from 'node:timers/promises';
import { Refusal } from '../refusal.ts';
import { CHUNK_PUZZLES, type Chunk, type SetPuzzle, unpackChunk } from '../sudoku/files/chunks.ts';
import type { Database } from './database.ts';

export interface RatingFilter {
  minRating?: number;
  maxRating?: number;
}

/**
 * The puzzles of one set, addressed by their position from 0. SQLite runs on the event loop, so every
 * method works a chunk at a time and lets other requests in between.
 */
export class PuzzleChunks {
  private readonly database: Database;
  private readonly setKey: number;

  constructor(database: Database, setKey: number) {
    this.database = database;
    this.setKey = setKey;
  }

  async write(chunks: Iterable<Chunk>, signal?: AbortSignal): Promise<void> {
    let chunk = 0;
    for (const content of chunks) {
      const row = { setKey: this.setKey, chunk: chunk++, ...content };
      await this.database.replayably(this.lock, (tx) => tx.insertInto('puzzleChunks').values(row).execute());
      await nextTurn(undefined, { signal });
    }
  }

  /** Up to `limit` positions in `from … end−1` whose rating passes the filter. An unrated puzzle passes none. */
  async rated(filter: RatingFilter, from: number, end: number, limit: number): Promise<number[]> {
    const { minRating = Number.NEGATIVE_INFINITY, maxRating = Number.POSITIVE_INFINITY } = filter;
    const positions: number[] = [];
    for (let chunk = Math.floor(from / CHUNK_PUZZLES); chunk * CHUNK_PUZZLES < end; chunk++) {
      const ratings: (number | null)[] = JSON.parse((await this.load(chunk, ['ratings'])).ratings);
      for (let place = 0; place < ratings.length; place++) {
        const rating = ratings[place];
        const position = chunk * CHUNK_PUZZLES + place;
        if (position < from || rating === null || rating < minRating || rating > maxRating) continue;
        if (positions.push(position) === limit) return positions;
      }
    }
    return positions;
  }

  /** `positions` must be ascending. */
  async read(positions: number[]): Promise<SetPuzzle[]> {
    const puzzles: SetPuzzle[] = [];
    for (let next = 0; next < positions.length; ) {
      const chunk = Math.floor(positions[next] / CHUNK_PUZZLES);
      const places: number[] = [];
      while (positions[next] < (chunk + 1) * CHUNK_PUZZLES) places.push(positions[next++] % CHUNK_PUZZLES);
      puzzles.push(...unpackChunk(await this.load(chunk, ['ids', 'ratings', 'grids']), places));
    }
    return puzzles;
  }

  /** Removes the chunks and then the set's own row. */
  async erase(): Promise<void> {
    const { database, setKey } = this;
    const stored = database.queries.selectFrom('puzzleChunks').select('chunk').where('setKey', '=', setKey);
    for (const { chunk } of await stored.execute()) {
      await database.replayably(this.lock, (tx) =>
        tx.deleteFrom('puzzleChunks').where('setKey', '=', setKey).where('chunk', '=', chunk).execute(),
      );
      await nextTurn();
    }
    await database.replayably(this.lock, (tx) =>
      tx.deleteFrom('puzzleSets').where('key', '=', setKey).execute(),
    );
  }

  private get lock(): string {
    return `puzzle set ${this.setKey}`;
  }

  private async load<Column extends keyof Chunk>(
    chunk: number,
    columns: Column[],
  ): Promise<Pick<Chunk, Column>> {
    await nextTurn();
    const row = await this.database.queries
      .selectFrom('puzzleChunks')
      .select<keyof Chunk>(columns)
      .where('setKey', '=', this.setKey)
      .where('chunk', '=', chunk)
      .executeTakeFirst();
    if (row) return row;
    throw new Refusal('not-found', 'The puzzle set was deleted while it was being read.');
  }
}
