import type { Pond } from './basins.ts';
import type { PrimeField } from './prime-field.ts';

// What the two forms of the alternating recurrence share. With g[d] = H(m,d) / d! and x[d] from `pointsOf`,
//   g[0] = 1,   g[d] = −Σ_{k<d} g[k] · x[d]^(d−k) / (d−k)!

/** `x[d]` is minus the width of the basins whose running capacity is at least `d`. Padding is 0. */
export function pointsOf({ basins, columns, capacity }: Pond, padding = 0): Float64Array {
  const points = new Float64Array(capacity + 1 + padding);
  let next = 1;
  for (const basin of basins) {
    points.fill(basin.start - columns, next, next + basin.capacity);
    next += basin.capacity;
  }
  return points;
}

/** The residue of the integer E[X] · n^C = Σ H(m,d) · n^(C−d), from the terms `g`. */
export function scaledExpectation(
  terms: Float64Array,
  { columns, capacity }: Pond,
  field: PrimeField,
): number {
  let sum = 1;
  let factorial = 1;
  for (let d = 1; d <= capacity; d++) {
    factorial = field.reduce(factorial * d);
    sum = field.reduce(sum * columns + field.times(terms[d], factorial));
  }
  return sum;
}
