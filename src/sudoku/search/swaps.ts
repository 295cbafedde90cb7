import type { Encoding } from '../encoding.ts';

/**
 * When clashes are avoided, a swap that makes one is redrawn up to this many times, and then taken.
 * Forbidding it outright would cut off boards that can only be reached by way of a clash.
 */
export const REDRAWS = 8;

/** Every pair of positions in one group, as `first | second << 8`. If there is none, it holds one swap that does nothing. */
export function listSwaps({ size, starts }: Encoding): Uint16Array {
  const swaps: number[] = [];
  for (let second = 0; second < size; second++) {
    for (let first = starts[second]; first < second; first++) swaps.push(first | (second << 8));
  }
  return new Uint16Array(swaps.length > 0 ? swaps : [0]);
}

/** Whether two positions, holding digits `a` and `b`, can trade them without either clashing with a clue. */
export function swapFits(
  { allowed }: Encoding,
  first: number,
  a: number,
  second: number,
  b: number,
): boolean {
  return ((allowed[first] >> b) & (allowed[second] >> a) & 1) === 1;
}
