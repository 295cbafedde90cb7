import fc from 'fast-check';
import { expect, it } from 'vitest';
import { reduceToBasins } from '../../src/pond/basins.ts';
import { countTables, requireCountable } from '../../src/pond/counts.ts';
import { distribution } from '../../src/pond/distribution.ts';
import { definedTables } from '../oracles/pond-counts.ts';
import { drySequences } from '../oracles/pond-rules.ts';
import { mediumPonds, relativeError, staircase, staircases, tinyPonds } from './ponds.ts';

const sum = (values) => values.reduce((total, value) => total + value);

/** A quotient of long integers, down to 2⁻⁹⁰⁰ or so. */
const ratio = (count, total) => Number((count << 1000n) / total) / 2 ** 1000;

it('counts H and S as their recurrences define them', () => {
  fc.assert(
    fc.property(mediumPonds, (depths) => {
      const pond = reduceToBasins(depths);
      const { H, S } = definedTables(pond.basins);
      expect(countTables(pond)).toEqual({
        H: H.map((row) => row.map(String)),
        S: S.map((row) => row.map(String)),
      });
    }),
    { numRuns: 50 },
  );
});

it('counts the sequences that the drop rules leave dry', () => {
  fc.assert(
    fc.property(tinyPonds, (depths) => {
      expect(countTables(reduceToBasins(depths)).H.at(-1)).toEqual([
        ...drySequences(depths).map(String),
        '0',
      ]);
    }),
  );
});

it('gives exactly the same mean from S as from H, and S adds up to certainty', () => {
  fc.assert(
    fc.property(mediumPonds, (depths) => {
      const { H, S } = countTables(reduceToBasins(depths));
      const n = BigInt(depths.length);
      const scaled = (row) => row.map((count, d) => BigInt(count) * n ** BigInt(row.length - d));
      const wet = scaled(S.at(-1));
      expect(sum(wet.map((count, d) => count * BigInt(d)))).toBe(sum(scaled(H.at(-1))));
      expect(sum(wet)).toBe(n ** BigInt(wet.length));
    }),
  );
});

it('matches the exact counts in every probability, however small', () => {
  fc.assert(
    fc.property(mediumPonds, (depths) => {
      const pond = reduceToBasins(depths);
      const { probabilities, survival, variance, mean } = distribution(pond, []);
      const { H, S } = countTables(pond);
      const chances = (row) =>
        row.map((count, d) => ratio(BigInt(count), BigInt(depths.length) ** BigInt(d)));
      const [dry, wet] = [chances(H.at(-1)), chances(S.at(-1))];
      expect(Math.max(...wet.map((chance, d) => relativeError(probabilities[d], chance)))).toBeLessThan(
        1e-11,
      );
      expect(Math.max(...dry.map((chance, d) => relativeError(survival[d], chance)))).toBeLessThan(1e-11);
      expect(variance).toBeCloseTo(sum(dry.map((chance, d) => (2 * d + 1) * chance)) - mean ** 2, 8);
    }),
  );
});

it('has probabilities that add up to 1 and a survival that falls from 1 to 0, in large ponds too', () => {
  fc.assert(
    fc.property(fc.oneof(mediumPonds, staircases(12, 1600, 800), staircases(150, 60, 9)), (depths) => {
      const { probabilities, survival, mean } = distribution(reduceToBasins(depths), []);
      expect(sum(probabilities)).toBeCloseTo(1, 11);
      expect(relativeError(sum(survival), mean)).toBeLessThan(1e-11);
      expect(probabilities.every((chance) => chance >= 0 && chance <= 1)).toBe(true);
      expect(survival.every((chance, d) => d === 0 || chance <= survival[d - 1])).toBe(true);
      expect([survival[0], survival.at(-1)]).toEqual([1, 0]);
    }),
    { numRuns: 40 },
  );
});

it('gives the least drop that reaches each quantile, ties included', () => {
  const drops = (depths, levels) =>
    distribution(reduceToBasins(depths), levels).quantiles.map((it) => it.drops);
  // P(X ≤ d) is 2/3, 8/9 and 1.
  expect(drops([2, 1, 3], [1e-300, 2 / 3, 0.67, 8 / 9, 0.89, 1 - 1e-16])).toEqual([1, 1, 2, 2, 3, 3]);
  // P(X ≤ d) is 0.2, 0.36, …
  expect(drops([2, 1, ...Array(8).fill(2)], [0.2, 0.21, 0.36, 0.37])).toEqual([1, 2, 2, 3]);
});

it('limits the digits of H and S, by a bound that the real tables keep to', () => {
  const pond = (capacity) =>
    reduceToBasins(
      staircase([
        [1000, 500],
        [capacity - 1000, 500],
      ]),
    );
  expect(() => requireCountable(pond(1525))).toThrow(/digits, above the limit of 10,000,000/);
  requireCountable(pond(1524));
  const { H, S } = countTables(pond(1524));
  expect([...H, ...S].flat().join('').length).toBeLessThanOrEqual(10_000_000);
});
