import fc from 'fast-check';

export const FOUR_BASINS = [11, 13, 14, 10, 15, 12, 16, 6, 9, 7, 5, 3, 1, 2, 4, 8];

/** One basin for each [capacity, columns]: at least one column at its lip, then one deep column. */
export function staircase(steps) {
  return steps.flatMap(([capacity, columns], i) => {
    const lip = steps.length - i;
    return [...Array(columns - 1).fill(lip), lip + capacity];
  });
}

const depthsUpTo = (depth, columns) =>
  fc.array(fc.integer({ min: 1, max: depth }), { minLength: 1, maxLength: columns, size: 'max' });

/** Small enough to try every sequence of drops, and full of equal depths. */
export const tinyPonds = depthsUpTo(4, 7);

export const staircases = (basins, capacity, columns) =>
  fc
    .array(fc.tuple(fc.integer({ min: 1, max: capacity }), fc.integer({ min: 2, max: columns })), {
      minLength: 1,
      maxLength: basins,
      size: 'max',
    })
    .map(staircase);

export const mediumPonds = fc.oneof(depthsUpTo(12, 16), staircases(8, 15, 6), staircases(3, 30, 300));

export const relativeError = (actual, expected) =>
  actual === expected ? 0 : Math.abs(actual / expected - 1);
