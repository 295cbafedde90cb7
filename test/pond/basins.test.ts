import fc from 'fast-check';
import { expect, it } from 'vitest';
import { reduceToBasins } from '../../src/pond/basins.ts';
import { FOUR_BASINS, mediumPonds } from './ponds.ts';

it.each([
  [FOUR_BASINS, [5, 13, 4, 11], [4, 4, 5, 3], [3, 7, 10, 11, 12]],
  [[7], [0], [1], []],
  [[3, 2, 1], [0], [3], [1, 2]],
  [[2, 3, 2, 3], [2], [4], []],
  [
    [2, 1, 2, 1, 2],
    [0, 1, 1],
    [2, 2, 1],
    [1, 3],
  ],
  [
    [3, 1, 1, 2],
    [0, 1],
    [3, 1],
    [1, 2],
  ],
])('reduces %j', (depths, capacities, widths, ridges) => {
  const pond = reduceToBasins(depths);
  expect(pond.basins.map(({ capacity }) => capacity)).toEqual(capacities);
  expect(pond.basins.map(({ width }) => width)).toEqual(widths);
  expect(pond.ridges).toEqual(ridges);
});

it('tiles the pond with basins that hold their capacity below their water level', () => {
  fc.assert(
    fc.property(mediumPonds, (depths) => {
      let next = 0;
      for (const { start, width, capacity, waterLevel } of reduceToBasins(depths).basins) {
        expect(start).toBe(next);
        next += width;
        const held = depths
          .slice(start, next)
          .reduce((sum, depth) => sum + Math.max(0, depth - waterLevel), 0);
        expect(held).toBe(capacity);
      }
      expect(next).toBe(depths.length);
    }),
  );
});
