import { pointsOf, scaledExpectation } from './alternating.ts';
import { type Basins, leadingBasins, type Pond } from './basins.ts';
import { HALF_WORD, nearestInteger, PrimeField } from './prime-field.ts';

export const MODULUS = 1_000_000_007;

const field = new PrimeField(MODULUS);
/** Grows on demand, and serves every case of a file. */
let inverseFactorials = field.inverseFactorials(1);

/** A residue times a half residue is below 2⁴³, so this many such products add up exactly. */
const TERMS_PER_REDUCTION = 500;

/** Rough nanoseconds. */
export function modularCost(pond: Pond): number {
  const { capacity, basins } = leadingBasins(pond);
  return capacity * (capacity + 10 * basins.length) + 50 * pond.capacity;
}

/** E[X] modulo `MODULUS`, by the alternating recurrence: O(C²) time, O(C) memory. */
export function expectationResidue(pond: Pond): number {
  if (inverseFactorials.length < pond.capacity + 2)
    inverseFactorials = field.inverseFactorials(2 * pond.capacity + 1);
  const scaled = scaledExpectation(pond, termsOf(leadingBasins(pond)), inverseFactorials, field);
  // n^−C, by Fermat's little theorem.
  const scale = field.power(pond.columns, MODULUS - 1 - pond.capacity);
  return field.canonical(field.times(scaled, scale));
}

function termsOf(basins: Basins): Float64Array {
  const { capacity } = basins;
  const points = pointsOf(basins);
  const terms = new Float64Array(capacity + 1);
  // x^j / j! for the current point, split so that the inner loop needs no reduction.
  const high = new Float64Array(capacity + 1);
  const low = new Float64Array(capacity + 1);
  let ready = 0;
  let power = 1;
  terms[0] = 1;
  for (let d = 1; d <= capacity; d++) {
    if (points[d] !== points[d - 1]) {
      ready = 0;
      power = 1;
    }
    while (ready < d) {
      ready++;
      power = field.reduce(power * points[d]);
      const weight = field.times(power, inverseFactorials[ready]);
      high[ready] = nearestInteger(weight / HALF_WORD);
      low[ready] = weight - high[ready] * HALF_WORD;
    }
    terms[d] = -convolve(terms, high, low, d);
  }
  return terms;
}

/** Σ terms[k] · weight[d−k] over k < d. Four running sums keep the adder busy. */
function convolve(terms: Float64Array, high: Float64Array, low: Float64Array, d: number): number {
  let total = 0;
  for (let k = 0; k < d; ) {
    const end = Math.min(d, k + TERMS_PER_REDUCTION);
    let highEven = 0;
    let highOdd = 0;
    let lowEven = 0;
    let lowOdd = 0;
    for (; k + 1 < end; k += 2) {
      const j = d - k;
      const even = terms[k];
      const odd = terms[k + 1];
      highEven += even * high[j];
      lowEven += even * low[j];
      highOdd += odd * high[j - 1];
      lowOdd += odd * low[j - 1];
    }
    if (k < end) {
      highEven += terms[k] * high[d - k];
      lowEven += terms[k] * low[d - k];
      k++;
    }
    total = field.reduce(total + field.reduce(highEven + highOdd) * HALF_WORD + (lowEven + lowOdd));
  }
  return total;
}

/** The residue of a fraction whose denominator `MODULUS` does not divide. */
export function fractionResidue(numerator: bigint, denominator: bigint): number {
  const residue = (value: bigint): number => field.reduce(Number(value % BigInt(MODULUS)));
  return field.canonical(field.times(residue(numerator), field.inverse(residue(denominator))));
}
