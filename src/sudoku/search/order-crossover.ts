import type { Encoding } from '../encoding.ts';

/** Davis's order crossover, within each permutation of the candidates in `tokens`. */
export class OrderCrossover {
  private readonly encoding: Encoding;
  private readonly tokens: Uint16Array;
  /** By token: whether the kept segment has it. It is all zero between calls. */
  private readonly kept: Uint8Array;

  constructor(encoding: Encoding, tokens: Uint16Array) {
    this.encoding = encoding;
    this.tokens = tokens;
    this.kept = new Uint8Array(encoding.width);
  }

  /**
   * The child, which must start as a copy of `donor`, takes positions `from … to−1` of `keeper`. The rest of a
   * permutation that the segment cuts is filled from the cut on, with the other tokens in the order in which
   * the donor has them from there. `keeper`, `donor` and `child` are offsets into `tokens`.
   */
  cross(keeper: number, donor: number, child: number, from: number, to: number): void {
    const { tokens } = this;
    const { starts, ends } = this.encoding;
    tokens.copyWithin(child + from, keeper + from, keeper + to);
    // Permutations between the two ends came whole from the keeper, and need no repair.
    this.repair(donor, child, starts[from], from, Math.min(to, ends[from]), ends[from]);
    if (to > ends[from]) this.repair(donor, child, starts[to - 1], starts[to - 1], to, ends[to - 1]);
  }

  private repair(donor: number, child: number, start: number, from: number, to: number, end: number): void {
    const { tokens, kept } = this;
    for (let position = from; position < to; position++) kept[tokens[child + position]] = 1;
    let source = to;
    let target = to;
    for (let left = end - start - (to - from); left > 0; source++) {
      if (source === end) source = start;
      if (target === end) target = start;
      const token = tokens[donor + source];
      // A kept token is written too, and then overwritten, which saves an unpredictable branch.
      tokens[child + target] = token;
      target += 1 - kept[token];
      left -= 1 - kept[token];
    }
    for (let position = from; position < to; position++) kept[tokens[child + position]] = 0;
  }
}
