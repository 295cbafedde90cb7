import { type Basins, leadingBasins, type Pond, prefixesOf } from '../basins.ts';

/** Rough nanoseconds. */
export function sweepCost(pond: Pond): number {
  const { basins, capacity, columns } = leadingBasins(pond);
  const words = (capacity * Math.log2(columns + 1)) / 64;
  const products = basins.reduce(
    (sum, basin, i) => sum + basin.capacity * (((i + 1) * (i + 2)) / 2) * (basins.length - i),
    0,
  );
  return products * (100 + words * (2 + words / 10)) + pond.capacity * (500 + pond.capacity);
}

/** E[X] · n^C in O(m³·C) big-integer steps, so the fastest way for few basins. */
export function scaledExpectationBySweep(pond: Pond): bigint {
  const leading = leadingBasins(pond);
  const drops = pond.capacity + 1;
  // Converting a number costs as much as a multiplication, so each is converted once.
  const integers = [0n];
  for (let k = 1; k <= drops; k++) integers.push(integers[k - 1] + 1n);
  const totals = runningTotals(leading, integers);
  const leadingWidth = BigInt(leading.columns);
  const lastWidth = BigInt(pond.columns) - leadingWidth;
  let ways = 1n;
  let sum = 0n;
  for (let j = 1; j <= totals.length; j++) {
    ways = (ways * integers[drops + 1 - j]) / integers[j];
    sum = sum * lastWidth + ways * totals[j - 1];
  }
  // From here each R_j is the last total times a power of W, so that long factor is taken out.
  let rest = 0n;
  for (let j = totals.length + 1; j <= drops; j++) {
    ways = (ways * (integers[drops + 1 - j] * leadingWidth)) / integers[j];
    rest = rest * lastWidth + ways;
  }
  return sum * lastWidth ** integers[drops - totals.length] + rest * totals[totals.length - 1];
}

/**
 * R_1 … R_(C+1), as `leadingBasins` defines them.
 *
 * A sequence of drops is dry when it was dry a drop earlier, unless its last drop wets the turtle. Then some
 * longest prefix of basins overflows: it was exactly full, took the last drop, and the other drops stayed dry
 * in the basins to its right, with one unit less room. Those basins are a pond of the same kind, so the counts
 * for every range of basins advance together, a drop at a time.
 */
function runningTotals(pond: Basins, integers: bigint[]): bigint[] {
  const { basins } = pond;
  const count = basins.length;
  const prefixes = prefixesOf(pond);
  /** The drops that have gone to the left of a range when its own count starts. */
  const spent = basins.map((_, first) => (first === 0 ? 0 : prefixes[first - 1].capacity + 1));
  const widths = basins.map(({ start }) => prefixes.map(({ width }) => BigInt(width - start)));
  /** `dry[first][last]`: dry sequences of `d − spent[first]` drops on that range of basins. */
  const dry = basins.map(() => basins.map(() => 1n));
  /** `spills[first][next]`: ways to overflow basins `first … next − 1`, interleaved with the other drops. */
  const spills = basins.map(() => basins.map(() => 0n));
  const columns = BigInt(pond.columns);
  const totals = [1n];
  let filling = 0;
  for (let d = 1; d <= pond.capacity; d++) {
    const opens = d > prefixes[filling].capacity;
    if (opens) filling++;
    for (let first = opens ? filling - 1 : filling; first >= 0; first--) {
      const counts = dry[first];
      const ways = spills[first];
      const earlierDrops = integers[d - 1 - spent[first]];
      for (let next = first + 1; next <= filling; next++) {
        ways[next] =
          d === spent[next]
            ? counts[next - 1] * widths[first][next - 1]
            : (ways[next] * earlierDrops) / integers[d - spent[next]];
      }
      for (let last = filling; last < count; last++) {
        let sequences = counts[last] * widths[first][last];
        for (let next = first + 1; next <= filling; next++) sequences -= ways[next] * dry[next][last];
        counts[last] = sequences;
      }
    }
    totals.push(totals[d - 1] * columns + dry[0][count - 1]);
  }
  return totals;
}
