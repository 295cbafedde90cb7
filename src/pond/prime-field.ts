/** Adding this and taking it away again rounds a double to an integer, faster than `Math.round`. */
const ROUNDER = 1.5 * 2 ** 52;

/** Splits a residue into halves whose products with another residue fit a double. */
export const HALF_WORD = 2 ** 15;

export function nearestInteger(value: number): number {
  return value + ROUNDER - ROUNDER;
}

/** Arithmetic modulo a prime below 2³¹, on doubles. Residues are centred: at most half the prime in size. */
export class PrimeField {
  readonly prime: number;
  readonly reciprocal: number;

  constructor(prime: number) {
    this.prime = prime;
    this.reciprocal = 1 / prime;
  }

  /** For integers below 2⁵² in size. */
  reduce(value: number): number {
    return value - nearestInteger(value * this.reciprocal) * this.prime;
  }

  times(a: number, b: number): number {
    const high = nearestInteger(b / HALF_WORD);
    return this.reduce(this.reduce(a * high) * HALF_WORD + a * (b - high * HALF_WORD));
  }

  power(base: number, exponent: number): number {
    let result = 1;
    for (let square = base, bits = exponent; bits > 0; bits >>= 1) {
      if (bits & 1) result = this.times(result, square);
      square = this.times(square, square);
    }
    return result;
  }

  inverse(value: number): number {
    return this.power(value, this.prime - 2);
  }

  /** The same residue in 0 … prime − 1. */
  canonical(value: number): number {
    return value < 0 ? value + this.prime : value;
  }

  /** `1/0!` … `1/last!`. */
  inverseFactorials(last: number): Float64Array {
    let factorial = 1;
    for (let k = 2; k <= last; k++) factorial = this.reduce(factorial * k);
    const inverses = new Float64Array(last + 1);
    inverses[last] = this.inverse(factorial);
    for (let k = last; k > 0; k--) inverses[k - 1] = this.reduce(inverses[k] * k);
    return inverses;
  }
}
