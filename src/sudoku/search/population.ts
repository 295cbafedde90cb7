import type { Encoding } from '../encoding.ts';
import { COST_AT, MEMBER_BYTES, NODES_SHUFFLED, PENALTY_AT } from '../kernel/layout.ts';
import { kernel, memberBytes, memberWords, order, weights } from './kernel.ts';

const MEMBER_WORDS = MEMBER_BYTES / 4;

/** Every member's tokens: member `i` has its token for position `p` at `offsetOf(i) + p`. */
export const tokens: Uint8Array = memberBytes;

export function offsetOf(member: number): number {
  return member * MEMBER_BYTES;
}

export function penaltyOfMember(member: number): number {
  return memberWords[member * MEMBER_WORDS + PENALTY_AT / 4];
}

/** Lower is better. With several objectives, costs compare only members that were last ranked together. */
export function costOf(member: number): number {
  return memberWords[member * MEMBER_WORDS + COST_AT / 4];
}

/**
 * Members `0 … size−1` are the parents and `size … 2·size−1` their offspring. Selection works alike
 * for one objective and for several, so an algorithm need not know which it has.
 */
export class Population {
  readonly size: number;
  private readonly encoding: Encoding;
  private readonly dimensions: number;
  private hasParents = false;

  constructor(encoding: Encoding, size: number, dimensions: number) {
    this.encoding = encoding;
    this.size = size;
    this.dimensions = dimensions;
  }

  /** Fills the offspring with uniformly random candidates. It overwrites the sampler's weights. */
  randomiseOffspring(): void {
    weights.fill(1, 0, this.encoding.size * this.encoding.width);
    kernel.sample(this.size, NODES_SHUFFLED, 0);
  }

  copy(from: number, to: number): void {
    kernel.copyMember(from, to);
  }

  /** The offspring become the parents. */
  keepOffspring(): void {
    tokens.copyWithin(0, offsetOf(this.size), offsetOf(2 * this.size));
    this.hasParents = true;
  }

  /** The parents, best first, with ties broken by the seed. The array is reused. */
  rankParents(): Uint16Array {
    return this.rank(this.size);
  }

  /** The best half of parents and offspring together become the parents. */
  keepBest(): void {
    const { size } = this;
    const ranked = this.rank(2 * size);
    // As many parents lose as offspring win, and each winner takes a loser's place.
    for (let winner = 0, loser = size; winner < size; winner++) {
      if (ranked[winner] < size) continue;
      while (ranked[loser] >= size) loser++;
      this.copy(ranked[winner], ranked[loser++]);
    }
  }

  /** Makes the costs of parents and offspring comparable. */
  compareGenerations(): void {
    if (this.dimensions > 1) this.assignCosts(2 * this.size);
  }

  /** The share of the parents that no other parent dominates; null before there are any. */
  nonDominatedShare(): number | null {
    return this.hasParents ? this.assignCosts(this.size) / this.size : null;
  }

  private rank(count: number): Uint16Array {
    if (this.dimensions > 1) this.assignCosts(count);
    else kernel.shuffleOrder(count);
    kernel.sortByCost(count);
    return order;
  }

  private assignCosts(count: number): number {
    kernel.shuffleOrder(count);
    return kernel.rankByPareto(count, this.dimensions);
  }
}
