import type { Encoding } from '../encoding.ts';
import { EDGES, NODES_IN_ORDER, NODES_SHUFFLED } from '../kernel/layout.ts';
import { kernel, weights } from './kernel.ts';
import { offsetOf, type Population, tokens } from './population.ts';

const WALKS = { 'shuffled-nodes': NODES_SHUFFLED, 'ordered-nodes': NODES_IN_ORDER, edges: EDGES };
export type Walk = keyof typeof WALKS;

/**
 * A matrix with a column for each token of a group, and a row for each position (nodes) or for each
 * preceding token (edges). Row `r` starts at `r * encoding.width`.
 */
export class Histogram {
  readonly entries: Float64Array;
  private readonly encoding: Encoding;
  private readonly walk: number;

  constructor(encoding: Encoding, walk: Walk) {
    this.encoding = encoding;
    this.walk = WALKS[walk];
    this.entries = new Float64Array(encoding.size * encoding.width);
  }

  /** Sets every entry to a value that depends on the size of its group. */
  reset(valueFor: (groupSize: number) => number): void {
    const { groupStarts, width } = this.encoding;
    for (let group = 1; group < groupStarts.length; group++) {
      const start = groupStarts[group - 1];
      const end = groupStarts[group];
      this.entries.fill(valueFor(end - start), start * width, end * width);
    }
  }

  /** Adds `amount` to the entry of each of the member's nodes or edges. A group's edges form a ring. */
  add(member: number, amount: number): void {
    const { entries } = this;
    const { size, width, groupStarts } = this.encoding;
    const offset = offsetOf(member);
    const own = tokens;
    if (this.walk !== EDGES) {
      for (let position = 0, row = 0; position < size; position++, row += width) {
        entries[row + own[offset + position]] += amount;
      }
      return;
    }
    for (let group = 1; group < groupStarts.length; group++) {
      const start = groupStarts[group - 1];
      const end = groupStarts[group];
      let previous = own[offset + end - 1];
      for (let position = start; position < end; position++) {
        const token = own[offset + position];
        entries[(start + previous) * width + token] += amount;
        previous = token;
      }
    }
  }

  /**
   * Draws the offspring, from this matrix plus `bias`. With `cutPoints` of 2 or
   * more, each child is its own parent with one of that many random segments of each group redrawn.
   */
  sample(population: Population, cutPoints = 0, bias?: Histogram): void {
    const { entries } = this;
    const target = weights;
    if (bias) for (let i = 0; i < entries.length; i++) target[i] = entries[i] + bias.entries[i];
    else target.set(entries);
    kernel.sample(population.size, this.walk, cutPoints);
  }
}
