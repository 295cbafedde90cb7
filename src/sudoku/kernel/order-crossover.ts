// Davis's order crossover, within each permutation. See `Population.cross`.
import { MAX_CELLS } from './layout';
import { tokensOf } from './problem';
import { entry, setEntry } from './sort';

/** By token: whether the kept segment has it. It is all zero between calls. */
const kept = memory.data(MAX_CELLS, 16);

/** Gives the child positions `from … to−1` of the keeper. */
export function takeSegment(keeper: i32, child: i32, from: i32, to: i32): void {
  const source = tokensOf(keeper);
  const target = tokensOf(child);
  let at = from << 1;
  for (; at + 16 <= to << 1; at += 16) v128.store(target + at, v128.load(source + at));
  for (; at < to << 1; at += 2) store<u16>(target + at, load<u16>(source + at));
}

/** Refills the child's permutation `start … end−1` around its segment `from … to−1`, in the donor's order. */
export function repair(donor: i32, child: i32, start: i32, from: i32, to: i32, end: i32): void {
  const given = tokensOf(donor);
  const own = tokensOf(child);
  for (let position = from; position < to; position++) store<u8>(entry(own, position), 1, kept);
  for (let left = end - start - (to - from), source = to, target = to; left > 0; source++) {
    source = select(start, source, source === end);
    target = select(start, target, target === end);
    const token = entry(given, source);
    // A kept token is written too, and then overwritten, which saves an unpredictable branch.
    setEntry(own, target, token);
    const isNew = 1 - <i32>load<u8>(token, kept);
    target += isNew;
    left -= isNew;
  }
  for (let position = from; position < to; position++) store<u8>(entry(own, position), 0, kept);
}
