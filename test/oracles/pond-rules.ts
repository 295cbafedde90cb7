/** The drop rules, word for word, on levels scaled so that every division is exact. */
export function rainOn(depths) {
  let unit = 1n;
  for (let width = 2; width <= depths.length; width++) unit *= BigInt(width);
  const dry = depths.map((depth) => BigInt(depth) * unit);

  /** The levels after one more drop, or null if it rests on column 1. */
  function drop(levels, column) {
    let [left, right] = [column, column];
    while (levels[left - 1] === levels[column]) left--;
    while (levels[right + 1] === levels[column]) right++;
    if (levels[left - 1] > levels[column]) return drop(levels, left - 1);
    if (levels[right + 1] > levels[column]) return drop(levels, right + 1);
    if (left === 0) return null;
    const rise = unit / BigInt(right - left + 1);
    return levels.map((level, i) => (i >= left && i <= right ? level - rise : level));
  }
  return { dry, drop };
}

/** For each d, how many of the n^d sequences of drops leave the turtle dry, by trying them all. */
export function drySequences(depths) {
  const { dry, drop } = rainOn(depths);
  const counts = [];
  let states = new Map([['', { levels: dry, ways: 1n }]]);
  while (states.size > 0) {
    counts.push([...states.values()].reduce((sum, { ways }) => sum + ways, 0n));
    const next = new Map();
    for (const { levels, ways } of states.values()) {
      for (const column of depths.keys()) {
        const after = drop(levels, column);
        if (after) next.set(`${after}`, { levels: after, ways: ways + (next.get(`${after}`)?.ways ?? 0n) });
      }
    }
    states = next;
  }
  return counts;
}

/** Σ counts[d] / columns^d in lowest terms. */
export function fractionOf(counts, columns) {
  const numerator = counts.reduce((sum, count) => sum * BigInt(columns) + count, 0n);
  const denominator = BigInt(columns) ** BigInt(counts.length - 1);
  let [divisor, rest] = [numerator, denominator];
  while (rest > 0n) [divisor, rest] = [rest, divisor % rest];
  return { numerator: String(numerator / divisor), denominator: String(denominator / divisor) };
}
