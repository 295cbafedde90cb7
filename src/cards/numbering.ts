import { type Card, itemCount, type Kind, type NumberedCard, type Size } from './card.ts';
import { type Counts, countCards, fallingFactorial, mixCount } from './count.ts';
import { rankArrangement, rankSubset, takeArrangement, takeSubset } from './ranking.ts';

/** The run of indexes that one kind of card has. */
interface Block {
  first: bigint;
  perAnswer: bigint;
  mixes: number;
  /** Ways to choose the items that give the mixes their first attributes. */
  subsets: bigint;
  /** Ways to give the mixes their other attributes. */
  arrangements: bigint;
}

/**
 * The bijection between the cards of one size and 0 … total−1. Cards are ordered by kind, then answer, then
 * the mixes' first attributes, then their others. Users keep indexes, so this order must never change.
 */
export class Numbering {
  private static readonly known = new Map<number, Numbering>();

  readonly size: Size;
  readonly counts: Counts;
  readonly blocks: Record<Kind, Block>;

  static of({ n, k }: Size): Numbering {
    const key = (n << 16) | k;
    let numbering = Numbering.known.get(key);
    if (!numbering) {
      numbering = new Numbering({ n, k });
      Numbering.known.set(key, numbering);
    }
    return numbering;
  }

  private constructor(size: Size) {
    this.size = size;
    this.counts = countCards(size);
    this.blocks = { match: this.block('match', 0n), absent: this.block('absent', this.counts.match) };
  }

  /** For 0 ≤ index < total. The copy, if there is one, comes last: shuffle the objects before showing them. */
  cardAt(index: bigint): NumberedCard {
    const { k } = this.size;
    const kind = index < this.counts.match ? 'match' : 'absent';
    const { first, perAnswer, mixes, subsets, arrangements } = this.blocks[kind];
    const answer = Number((index - first) / perAnswer);
    const rank = (index - first) % perAnswer;
    const pool = this.itemsBut(answer);
    const leaders = takeSubset(pool, mixes, subsets, rank / arrangements);
    const others = takeArrangement(pool, mixes * (k - 1), rank % arrangements);
    const objects = leaders.map((leader, mix) => {
      const object = [leader];
      for (let i = 0; i < k - 1; i++) object.push(others[mix * (k - 1) + i]);
      return object;
    });
    if (kind === 'match') objects.push(new Array(k).fill(answer));
    return { index, kind, answer, objects };
  }

  /** For a legal card, with its objects in any order. */
  indexOf({ kind, answer, objects }: Card): bigint {
    const { first, perAnswer, subsets, arrangements } = this.blocks[kind];
    const mixes = objects.filter((object) => object[0] !== answer).sort(byFirstAttribute);
    const leaders = mixes.map((mix) => mix[0]);
    const others = mixes.flatMap((mix) => mix.slice(1));
    const pool = this.itemsBut(answer);
    const subset = rankSubset(pool, leaders, subsets);
    return first + BigInt(answer) * perAnswer + subset * arrangements + rankArrangement(pool, others);
  }

  private block(kind: Kind, first: bigint): Block {
    const items = itemCount(this.size);
    const mixes = mixCount(this.size, kind);
    const perAnswer = this.counts[kind] / BigInt(items);
    const arrangements = fallingFactorial(items - 1 - mixes, mixes * (this.size.k - 1));
    return { first, perAnswer, mixes, subsets: perAnswer / arrangements, arrangements };
  }

  private itemsBut(answer: number): number[] {
    const items: number[] = [];
    for (let item = 0; item < itemCount(this.size); item++) if (item !== answer) items.push(item);
    return items;
  }
}

export function byFirstAttribute(a: number[], b: number[]): number {
  return a[0] - b[0];
}
