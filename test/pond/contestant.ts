/** A contestant's solution, which shares nothing with the service. `slip` puts one plausible mistake in it. */
export function contestantSolution(input: string, modulus: number, slip?: string) {
  const lines = input.trim().split('\n');
  const ponds = lines.filter((_, at) => at > 0 && at % 2 === 0).map((line) => line.split(' ').map(Number));
  return ponds.map((depths, at) => `Case #${at + 1}: ${solve(depths, BigInt(modulus), slip)}\n`).join('');
}

export const SLIPS = [
  'gives a ridge to the basin on its right',
  'drops a first basin that holds nothing',
  'lets no basin overflow into the next',
  'has tables too small for the largest capacity',
  'has room for too few basins',
];

function basinsOf(depths, slip) {
  const basins = [{ capacity: 0, width: 0 }];
  let lip = depths[0];
  for (const depth of depths) {
    if (depth < lip) {
      const right = slip === SLIPS[0] ? 1 : 0;
      basins.at(-1).width += 1 - right;
      basins.push({ capacity: 0, width: right });
      lip = depth;
    } else {
      basins.at(-1).width++;
      basins.at(-1).capacity += depth - lip;
    }
  }
  if (slip === SLIPS[1] && basins.length > 1 && basins[0].capacity === 0)
    basins[1].width += basins.shift().width;
  if (slip === SLIPS[4] && basins.filter(({ capacity }) => capacity > 0).length > 12) basins.length = 12;
  return basins;
}

function solve(depths, prime, slip) {
  const power = (base, exponent) =>
    exponent === 0n
      ? 1n
      : (power((base * base) % prime, exponent / 2n) * (exponent % 2n ? base : 1n)) % prime;
  const inverse = (value) => power(BigInt(value), prime - 2n);
  // `dry[d]` is the chance that d drops leave the turtle dry, divided by d!.
  let dry = [1n];
  for (const { capacity, width } of basinsOf(depths, slip)) {
    const length = Math.min(dry.length + capacity, slip === SLIPS[3] ? 426 : Number.POSITIVE_INFINITY);
    const weights = [1n];
    for (let b = 1; b < (slip === SLIPS[2] ? capacity + 1 : length); b++)
      weights.push((weights[b - 1] * BigInt(width) * inverse(b * depths.length)) % prime);
    const earlier = dry;
    dry = Array.from(
      { length },
      (_, d) => earlier.reduce((sum, ways, a) => sum + ways * (weights[d - a] ?? 0n), 0n) % prime,
    );
  }
  return dry.reduceRight((sum, chance, d) => (chance + sum * BigInt(d + 1)) % prime, 0n);
}
