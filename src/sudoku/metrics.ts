import { GROUPS, type Grid } from './grid.ts';
import { EXCESS_WEIGHT, INVALID_WEIGHT, SQUARED_WEIGHT } from './kernel/layout.ts';

export interface Metrics {
  penalty: number;
  duplicateExcess: number;
  invalidGroups: number;
  validGroups: number;
  squaredExcess: number;
  worstGroup: number;
}

/** The other terms of a penalty never add up to one duplicate. */
export function excessIn(penalty: number): number {
  return (penalty / EXCESS_WEIGHT) | 0;
}

const counts = new Uint8Array(10);

/** The metrics of a full grid. */
export function measure(grid: Grid): Metrics {
  let duplicateExcess = 0;
  let invalidGroups = 0;
  let squaredExcess = 0;
  let worstGroup = 0;
  for (let start = 0; start < GROUPS.length; start += 9) {
    let excess = 0;
    for (let i = start; i < start + 9; i++) {
      const earlier = counts[grid[GROUPS[i]]]++;
      if (earlier === 0) continue;
      excess++;
      squaredExcess += 2 * earlier - 1;
    }
    for (let digit = 1; digit <= 9; digit++) counts[digit] = 0;
    duplicateExcess += excess;
    if (excess > 0) invalidGroups++;
    if (excess > worstGroup) worstGroup = excess;
  }
  const penalty =
    EXCESS_WEIGHT * duplicateExcess +
    INVALID_WEIGHT * invalidGroups +
    SQUARED_WEIGHT * squaredExcess +
    worstGroup;
  return {
    penalty,
    duplicateExcess,
    invalidGroups,
    validGroups: 27 - invalidGroups,
    squaredExcess,
    worstGroup,
  };
}
