/** At most `most` + 1 round whole numbers from 0. The last is at or above `highest`. */
export function ticksUpTo(highest: number, most: number): number[] {
  const rough = Math.max(1, highest / most);
  const decade = 10 ** Math.floor(Math.log10(rough));
  const step = decade * ([1, 2, 5].find((factor) => factor * decade >= rough) ?? 10);
  return Array.from({ length: Math.max(1, Math.ceil(highest / step)) + 1 }, (_, i) => i * step);
}

/** Maps 0 … `highest` onto `from` … `to`. */
export function linear(highest: number, from: number, to: number): (value: number) => number {
  return (value) => from + ((to - from) * value) / highest;
}
