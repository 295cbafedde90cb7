import { randomUUID } from 'node:crypto';
import { endOf, type Game } from '../cards/game.ts';
import { Refusal } from '../refusal.ts';
import { grouped, quoted } from '../text/wording.ts';
import type { Database, Queries } from './database.ts';

/** Thirty players, each starting a game every 100 seconds, take nine hours to reach this. */
export const MAX_GAMES = 10_000;
const KEPT_HOURS = 24;

export interface GameKey {
  id: string;
  owner: string;
}

export function expiryOf(game: Game): number {
  return endOf(game) + KEPT_HOURS * 3_600_000;
}

/** Resolves to the new game's id. */
export function insertGame(database: Database, owner: string, game: Game): Promise<string> {
  return database.replayably(`games of ${owner}`, async (tx) => {
    if (await isFull(tx, owner)) {
      await tx.deleteFrom('games').where('expiresAt', '<=', game.startedAt).execute();
      if (await isFull(tx, owner)) {
        const message = `The limit of ${grouped(MAX_GAMES)} stored games is reached. Delete some, or wait: each goes ${KEPT_HOURS} hours after its end.`;
        throw new Refusal('over-quota', message);
      }
    }
    const id = randomUUID();
    const row = { id, owner, revision: 0, state: JSON.stringify(game), expiresAt: expiryOf(game) };
    await tx.insertInto('games').values(row).execute();
    return id;
  });
}

export async function findGame(database: Database, key: GameKey, now: number): Promise<Game> {
  return (await readGame(database, key, now)).game;
}

/** Stores what `change` makes of the game. If another writer gets in first, `change` runs again on its result. */
export async function changeGame(
  database: Database,
  key: GameKey,
  now: number,
  change: (game: Game) => Game,
): Promise<Game> {
  for (;;) {
    const { game, revision } = await readGame(database, key, now);
    const changed = change(game);
    if (changed === game) return game;
    const { numUpdatedRows } = await database.replayably(`game ${key.id}`, (tx) =>
      tx
        .updateTable('games')
        .set({ state: JSON.stringify(changed), revision: revision + 1 })
        .where('id', '=', key.id)
        .where('revision', '=', revision)
        .executeTakeFirstOrThrow(),
    );
    if (numUpdatedRows > 0n) return changed;
  }
}

export async function deleteGame(database: Database, key: GameKey, now: number): Promise<void> {
  await readGame(database, key, now);
  await database.freeing(`game ${key.id}`, (tx) => tx.deleteFrom('games').where('id', '=', key.id).execute());
}

/** Resolves to the number removed. */
export async function removeExpiredGames(database: Database, now: number): Promise<number> {
  const { numDeletedRows } = await database.queries
    .deleteFrom('games')
    .where('expiresAt', '<=', now)
    .executeTakeFirstOrThrow();
  return Number(numDeletedRows);
}

async function isFull(queries: Queries, owner: string): Promise<boolean> {
  const { games } = await queries
    .selectFrom('games')
    .select(({ fn }) => fn.countAll().as('games'))
    .where('owner', '=', owner)
    .executeTakeFirstOrThrow();
  return Number(games) >= MAX_GAMES;
}

async function readGame(
  database: Database,
  { id, owner }: GameKey,
  now: number,
): Promise<{ game: Game; revision: number }> {
  // PostgreSQL fails on a NUL in a parameter, so only text that could be an id is looked up.
  const row =
    /^[\da-f-]{36}$/.test(id) &&
    (await database.queries
      .selectFrom('games')
      .select(['state', 'revision'])
      .where('id', '=', id)
      .where('owner', '=', owner)
      .where('expiresAt', '>', now)
      .executeTakeFirst());
  if (row) return { game: JSON.parse(row.state), revision: row.revision };
  const message = `There is no game ${quoted(id)}. Games are kept for ${KEPT_HOURS} hours after their end.`;
  throw new Refusal('not-found', message, 'id');
}
