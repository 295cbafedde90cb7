import type { Pond } from '../basins.ts';
import { remaindersCost, scaledExpectationByRemainders } from './remainders.ts';
import { scaledExpectationBySweep, sweepCost } from './sweep.ts';

interface Fraction {
  numerator: bigint;
  denominator: bigint;
}

/** Rough nanoseconds. */
export function exactCost(pond: Pond): number {
  return Math.min(sweepCost(pond), remaindersCost(pond));
}

/** E[X] in lowest terms, by whichever method is cheaper for this pond. */
export function expectationFraction(pond: Pond): Fraction {
  const method =
    sweepCost(pond) <= remaindersCost(pond) ? scaledExpectationBySweep : scaledExpectationByRemainders;
  return overPower(method(pond), pond.columns, pond.capacity);
}

/** `scaled / base^exponent` in lowest terms. Only the base's primes can cancel, which spares a long gcd. */
function overPower(scaled: bigint, base: number, exponent: number): Fraction {
  let numerator = scaled;
  let denominator = 1n;
  for (let prime = 2, rest = base; rest > 1; prime++) {
    let left = 0;
    for (; rest % prime === 0; rest /= prime) left += exponent;
    for (let step = 64; step > 0 && left > 0; step >>= 3) {
      const divisor = BigInt(prime) ** BigInt(step);
      for (; left >= step && numerator % divisor === 0n; left -= step) numerator /= divisor;
    }
    if (left > 0) denominator *= BigInt(prime) ** BigInt(left);
  }
  return { numerator, denominator };
}

/** The nearest double to a fraction of at least 1, whose parts may be far too long for doubles. */
export function fractionValue({ numerator, denominator }: Fraction): number {
  const shifted = numerator << 64n;
  const quotient = shifted / denominator;
  // A remainder sets the last bit, so that a value just past a tie does not round as the tie.
  return Number(quotient * denominator === shifted ? quotient : quotient | 1n) / 2 ** 64;
}
