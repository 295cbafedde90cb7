import type { Rng } from '../random/rng.ts';

/** The 97.5th percentile of the standard normal distribution. */
export const Z_95 = 1.959963984540054;

/** Wilson's 95% interval for a proportion. With no runs it is the whole range. */
export function wilson(successes: number, runs: number): { low: number; high: number } {
  const centre = successes + Z_95 ** 2 / 2;
  const radius = Z_95 * Math.sqrt((successes * (runs - successes)) / runs + Z_95 ** 2 / 4);
  const scale = runs + Z_95 ** 2;
  return {
    low: successes === 0 ? 0 : (centre - radius) / scale,
    high: successes === runs ? 1 : (centre + radius) / scale,
  };
}

/**
 * A 95% percentile bootstrap interval for Σ cost / Σ success, resampling whole runs. An end is null where
 * it is unbounded, because resamples without any success reach it.
 */
export function bootstrapCostPerSuccess(
  costs: number[],
  successes: number[],
  rng: Rng,
): { low: number | null; high: number | null } {
  const runs = costs.length;
  // Large samples have narrow intervals, which fewer resamples pin down well enough.
  const ratios = new Float64Array(runs <= 10_000 ? 1000 : 200);
  for (let resample = 0; resample < ratios.length; resample++) {
    let cost = 0;
    let succeeded = 0;
    for (let i = 0; i < runs; i++) {
      const run = rng.below(runs);
      cost += costs[run];
      succeeded += successes[run];
    }
    ratios[resample] = succeeded > 0 ? cost / succeeded : Number.POSITIVE_INFINITY;
  }
  ratios.sort();
  const tail = ratios.length / 40;
  const [low, high] = [ratios[tail - 1], ratios[ratios.length - tail]].map((end) =>
    Number.isFinite(end) ? end : null,
  );
  return { low, high };
}
