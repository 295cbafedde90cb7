import type { Encoding } from '../encoding.ts';

/** By token: whether the kept segment has it. It is all zero between calls. */
const kept = new Uint8Array(81);

/**
 * Davis's order crossover, within each permutation group. The child, which must start as a copy of
 * `donor`, takes positions `from … to−1` of `keeper`. The rest of a group that the segment cuts is filled
 * from the cut on, with the other tokens in the order in which the donor has them from there.
 * `keeper`, `donor` and `child` are offsets into `tokens`.
 */
export function orderCrossover(
  { starts, ends }: Encoding,
  tokens: Uint8Array,
  keeper: number,
  donor: number,
  child: number,
  from: number,
  to: number,
): void {
  for (let position = from; position < to; position++) tokens[child + position] = tokens[keeper + position];
  // Groups between the two ends came whole from the keeper, and need no repair.
  repair(tokens, donor, child, starts[from], from, Math.min(to, ends[from]), ends[from]);
  if (to > ends[from]) repair(tokens, donor, child, starts[to - 1], starts[to - 1], to, ends[to - 1]);
}

function repair(
  tokens: Uint8Array,
  donor: number,
  child: number,
  start: number,
  from: number,
  to: number,
  end: number,
): void {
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
