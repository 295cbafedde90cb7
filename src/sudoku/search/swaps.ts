import type { Encoding } from '../encoding.ts';

/** Every pair of positions in one group, as `first | second << 8`. If there is none, it holds one swap that does nothing. */
export function listSwaps({ size, starts }: Encoding): Uint16Array {
  const swaps: number[] = [];
  for (let second = 0; second < size; second++) {
    for (let first = starts[second]; first < second; first++) swaps.push(first | (second << 8));
  }
  return new Uint16Array(swaps.length > 0 ? swaps : [0]);
}
