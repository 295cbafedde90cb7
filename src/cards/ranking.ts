// Subsets and arrangements to and from their ranks. Each function takes the items that it uses out of `pool`.

/** The subset of `size` items with this rank, in lexicographic order, among all `count` of them. */
export function takeSubset(pool: number[], size: number, count: bigint, rank: bigint): number[] {
  const subset: number[] = [];
  let open = count;
  let rest = rank;
  for (let at = 0; subset.length < size; ) {
    const holdingNext = (open * BigInt(size - subset.length)) / BigInt(pool.length - at);
    if (rest < holdingNext) {
      subset.push(takeAt(pool, at));
      open = holdingNext;
    } else {
      rest -= holdingNext;
      open -= holdingNext;
      at++;
    }
  }
  return subset;
}

/** The inverse of `takeSubset`, for a subset in the pool's order. */
export function rankSubset(pool: number[], subset: number[], count: bigint): bigint {
  let open = count;
  let rank = 0n;
  for (let at = 0, taken = 0; taken < subset.length; ) {
    const holdingNext = (open * BigInt(subset.length - taken)) / BigInt(pool.length - at);
    if (pool[at] === subset[taken]) {
      takeAt(pool, at);
      taken++;
      open = holdingNext;
    } else {
      rank += holdingNext;
      open -= holdingNext;
      at++;
    }
  }
  return rank;
}

/** Reads `rank` as mixed-radix digits, lowest first. Each is a position among the items still in the pool. */
export function takeArrangement(pool: number[], length: number, rank: bigint): number[] {
  const arrangement: number[] = [];
  let rest = rank;
  while (arrangement.length < length) {
    const radix = BigInt(pool.length);
    arrangement.push(takeAt(pool, Number(rest % radix)));
    rest /= radix;
  }
  return arrangement;
}

/** The inverse of `takeArrangement`. */
export function rankArrangement(pool: number[], arrangement: number[]): bigint {
  let rank = 0n;
  let weight = 1n;
  for (const item of arrangement) {
    const at = pool.indexOf(item);
    rank += weight * BigInt(at);
    weight *= BigInt(pool.length);
    takeAt(pool, at);
  }
  return rank;
}

/** `splice` without the array that it allocates. */
function takeAt(pool: number[], at: number): number {
  const item = pool[at];
  for (let i = at + 1; i < pool.length; i++) pool[i - 1] = pool[i];
  pool.pop();
  return item;
}
