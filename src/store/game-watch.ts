import { setTimeout as sleep } from 'node:timers/promises';
import type { GameStore, Stored } from './games.ts';

/** The pause between looks for changes that other nodes have made. */
const POLL_MS = 25;

/** One reader's hold on a game. It keeps only the latest state, so a slow reader costs no memory. */
export class Follower<State> {
  /** Nothing once there is no more to follow. */
  latest: Stored<State> | undefined;
  private taken: Stored<State> | undefined;
  private wake = (): void => {};

  constructor(first: Stored<State>) {
    this.latest = first;
  }

  /** The latest state as soon as it is new, or else the same again after `patienceMs`. */
  async next(patienceMs: number): Promise<Stored<State> | undefined> {
    if (this.latest && this.latest === this.taken) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        timer = setTimeout(resolve, patienceMs);
      });
      clearTimeout(timer);
    }
    this.taken = this.latest;
    return this.latest;
  }

  isBehind(revision: number): boolean {
    return this.latest !== undefined && this.latest.revision < revision;
  }

  tell(found: Stored<State> | undefined): void {
    if (found && !this.isBehind(found.revision)) return;
    this.latest = found;
    this.wake();
  }
}

/**
 * Follows games as they change. This node tells it of its own changes at once. For other nodes' it asks the
 * database, in one query however many follow: LISTEN would not pass through a connection pooler.
 */
export class GameWatch<State> {
  private readonly store: GameStore<State>;
  private readonly now: () => number;
  private readonly followers = new Map<string, Set<Follower<State>>>();
  private polling = false;

  constructor(store: GameStore<State>, now: () => number) {
    this.store = store;
    this.now = now;
  }

  count(id: string): number {
    return this.followers.get(id)?.size ?? 0;
  }

  /** It is told of changes until the game goes, the database fails or it is let go. */
  follow(id: string, first: Stored<State>): Follower<State> {
    const follower = new Follower(first);
    this.followers.set(id, (this.followers.get(id) ?? new Set<Follower<State>>()).add(follower));
    if (!this.polling) void this.poll();
    return follower;
  }

  letGo(id: string, follower: Follower<State>): void {
    follower.tell(undefined);
    this.followers.get(id)?.delete(follower);
    if (this.count(id) === 0) this.followers.delete(id);
  }

  tell(id: string, found: Stored<State> | undefined): void {
    for (const follower of this.followers.get(id) ?? []) follower.tell(found);
  }

  private async poll(): Promise<void> {
    this.polling = true;
    for (await sleep(POLL_MS); this.followers.size > 0; await sleep(POLL_MS)) {
      const ids = [...this.followers.keys()];
      const revisions = await this.store.revisions(ids, this.now()).catch(() => undefined);
      await Promise.all(ids.map((id) => this.catchUp(id, revisions?.get(id))));
    }
    this.polling = false;
  }

  private async catchUp(id: string, revision: number | undefined): Promise<void> {
    if (revision === undefined) return this.tell(id, undefined);
    if (![...(this.followers.get(id) ?? [])].some((follower) => follower.isBehind(revision))) return;
    this.tell(id, await this.store.read({ id }, this.now()).catch(() => undefined));
  }
}
