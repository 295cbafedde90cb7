import fc from 'fast-check';
import { expect, it } from 'vitest';
import { reduceToBasins } from '../../src/pond/basins.ts';
import { readContest, solveContest, writeContest } from '../../src/pond/contest.ts';
import { makeTests, TEST_KINDS } from '../../src/pond/test-cases.ts';
import { contestantSolution, SLIPS } from './contestant.ts';

const CONTEST = { cases: 40, maxColumns: 30, maxDepth: 30, seed: 1, modulus: 998_244_353 };
const fileOf = (order) => writeContest(makeTests(order).map(({ depths }) => depths));
const upTo = (max) => fc.integer({ min: 1, max });

it('keeps within any bounds, passes strict, and makes what each kind says', () => {
  const orders = fc.record({ cases: upTo(30), maxColumns: upTo(40), maxDepth: upTo(60), seed: fc.nat() });
  fc.assert(
    fc.property(orders, (order) => {
      expect(readContest(fileOf(order), { bounds: order })).toHaveLength(order.cases);
      for (const { kind, depths } of makeTests(order)) {
        expect(new Set(depths).size).toBe(depths.length);
        expect(depths.length).toBeLessThanOrEqual(order.maxColumns);
        expect(Math.max(...depths)).toBeLessThanOrEqual(order.maxDepth);
        const { basins, ridges } = reduceToBasins(depths);
        if (kind === 'empty-first-basin') expect([basins[0].capacity, basins.length > 1]).toEqual([0, true]);
        if (kind === 'staircase-up') expect(ridges).toHaveLength(depths.length - 1);
        if (kind === 'staircase-down') expect(depths).toEqual(depths.toSorted((a, b) => a - b));
      }
    }),
  );
});

it.each([
  [5, 7],
  [6, 6],
  [7, 4],
])('has the most basins and the largest capacity of all ponds within %i × %i', (maxColumns, maxDepth) => {
  const extend = (depths) => [
    depths,
    ...(depths.length === maxColumns ? [] : Array.from({ length: maxDepth }, (_, i) => i + 1))
      .filter((depth) => !depths.includes(depth))
      .flatMap((depth) => extend([...depths, depth])),
  ];
  const all = extend([]).slice(1).map(reduceToBasins);
  const made = (wanted) =>
    reduceToBasins(
      makeTests({ ...CONTEST, maxColumns, maxDepth }).find(({ kind }) => kind === wanted).depths,
    );
  expect(made('most-basins').basins.length).toBe(Math.max(...all.map(({ basins }) => basins.length)));
  expect(made('largest-capacity').capacity).toBe(Math.max(...all.map(({ capacity }) => capacity)));
});

it('has every kind and no case twice', () => {
  const tests = makeTests({ ...CONTEST, cases: 500 });
  expect(new Set(tests.map(({ kind }) => kind))).toEqual(new Set(TEST_KINDS));
  expect(new Set(tests.map(({ depths }) => String(depths))).size).toBe(500);
});

it.each([1, 2, 3])(
  'accepts a right solution and catches each wrong one, in five cases from seed %i',
  (seed) => {
    const { modulus } = CONTEST;
    const input = fileOf({ ...CONTEST, cases: 5, seed });
    const output = solveContest(input, { modulus });
    expect(contestantSolution(input, modulus)).toBe(output);
    expect(SLIPS.filter((slip) => contestantSolution(input, modulus, slip) === output)).toEqual([]);
  },
);
