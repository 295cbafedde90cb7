import fc from 'fast-check';
import { expect } from 'vitest';
import { range } from '../../src/cards/card.ts';

export const text = (n, k) => ({ n, k, theme: 'text' as const });
export const sizes = (most) =>
  range(most * most).map((at) => text(1 + Math.floor(at / most), 1 + (at % most)));
export const anySize = (most) =>
  fc.tuple(fc.integer({ min: 1, max: most }), fc.integer({ min: 1, max: most })).map(([n, k]) => text(n, k));
export const anySeed = fc.integer({ min: 0, max: 2 ** 32 - 1 });

/** How often each of 0 … cells−1 occurs. */
export function tally(values: number[], cells: number) {
  const counts = new Array(cells).fill(0);
  for (const value of values) counts[value]++;
  expect(counts).toHaveLength(cells);
  return counts;
}

/** A chi-square test at p ≈ 0.0002, by Wilson and Hilferty's approximation. */
export function looksUniform(values: number[], cells: number) {
  const expected = values.length / cells;
  const chiSquare = tally(values, cells).reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
  const spread = 2 / (9 * (cells - 1));
  return (Math.cbrt(chiSquare / (cells - 1)) - 1 + spread) / Math.sqrt(spread) < 3.5;
}

/** Checks that a reply is a problem with this status, whose detail says this. */
export async function refused(request, status, detail) {
  const { body } = await request.expect(status).expect('content-type', /problem\+json/);
  expect(body.detail).toMatch(detail);
}
