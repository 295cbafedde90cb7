/** The tables H and S, each from its own recurrence as it is defined, for d = 0 … C + 1. */
export function definedTables(basins) {
  const length = basins.reduce((sum, { capacity }) => sum + capacity, 2);
  const row = (entry) => Array.from({ length }, (_, d) => entry(d));
  const H = [row((d) => (d === 0 ? 1n : 0n))];
  const S = [row(() => 0n)];
  let [capacity, width] = [0, 0];
  for (const [i, basin] of basins.entries()) {
    capacity += basin.capacity;
    width += basin.width;
    const interleaved = (d, earlier) => {
      let sum = 0n;
      for (let b = 0, binomial = 1n; b <= d; b++) {
        sum += binomial * BigInt(basin.width) ** BigInt(b) * earlier(d - b);
        binomial = (binomial * BigInt(d - b)) / BigInt(b + 1);
      }
      return sum;
    };
    H.push(row((d) => (d <= capacity ? interleaved(d, (a) => H[i][a]) : 0n)));
    S.push(
      row((d) => {
        if (d === 0 || d > capacity + 1) return 0n;
        return d === capacity + 1
          ? BigInt(width) * H[i + 1][capacity]
          : interleaved(d - 1, (a) => S[i][a + 1]);
      }),
    );
  }
  return { H, S };
}
