// NSGA-II's ranking (Deb et al. 2002): Pareto depth, then crowding distance, folded into each member's cost.
import { COST_AT, MAX_COMPONENTS, VECTOR_AT } from './layout';
import { MAX_MEMBERS, member } from './problem';
import { entry, key, ORDER, setEntry, setKey, sortBySmallKeys } from './sort';

/** Each front's least sum of components is above the one before, and sums stay below this. */
const MAX_FRONTS = 2048;
const CROWDING_BITS = 16;
const MAX_CROWDING = (1 << CROWDING_BITS) - 1;
// Distances are summed in fixed point, and lose their lowest bits in the cost. Nine units stay below INFINITE.
const CROWDING_UNIT = 1 << 24;
const DROPPED_BITS = 12;
const INFINITE = MAX_CROWDING << DROPPED_BITS;

const sorted = memory.data(MAX_MEMBERS * 2, 16);
const depths = memory.data(MAX_MEMBERS * 2, 16);
const crowding = memory.data(MAX_MEMBERS * 4, 16);

// Eight members a block, in order of their sums: a vector of depths + 1, then a vector per component.
const BLOCK_BYTES = 16 * (1 + MAX_COMPONENTS);
const blocks = memory.data((MAX_MEMBERS / 8 + 1) * BLOCK_BYTES, 16);

// Per front, for the component at hand.
const lowest = memory.data(MAX_FRONTS * 4, 16);
const highest = memory.data(MAX_FRONTS * 4, 16);
const scales = memory.data(MAX_FRONTS * 4, 16);
const previous = memory.data(MAX_FRONTS * 4, 16);

/** Sets the costs of the members in ORDER, and returns how many of them no other dominates. */
export function rankByPareto(count: i32, dimensions: i32): i32 {
  const fronts = findDepths(count, dimensions);
  memory.fill(crowding, 0, count << 2);
  for (let k = 0; k < dimensions; k++) addCrowding(count, fronts, k);
  let nonDominated = 0;
  for (let i = 0; i < count; i++) {
    const depth = entry(depths, i);
    const closeness = MAX_CROWDING - (min(word(crowding, i), INFINITE) >> DROPPED_BITS);
    store<i32>(member(i), (depth << CROWDING_BITS) | closeness, COST_AT);
    nonDominated += <i32>(depth === 0);
  }
  return nonDominated;
}

function component(index: i32, k: i32): i32 {
  return load<u16>(member(index) + 2 * k, VECTOR_AT);
}

function word(list: usize, index: i32): i32 {
  return load<i32>(list + ((<usize>index) << 2));
}

function setWord(list: usize, index: i32, value: i32): void {
  store<i32>(list + ((<usize>index) << 2), value);
}

function slot(rank: i32): usize {
  return blocks + (rank >> 3) * BLOCK_BYTES + ((rank & 7) << 1);
}

/** Only a member with a smaller sum can dominate, so in order of sums each depth follows from those before. */
function findDepths(count: i32, dimensions: i32): i32 {
  let largest = 0;
  for (let i = 0; i < count; i++) {
    let sum = 0;
    for (let k = 0; k < dimensions; k++) sum += component(i, k);
    setKey(i, sum);
    largest = max(largest, sum);
  }
  sortBySmallKeys(ORDER, sorted, count, largest);
  for (let rank = 0; rank < count; rank += 8) v128.store(slot(rank), i16x8.splat(0));
  for (let rank = 0; rank < count; rank++) {
    for (let k = 0; k < dimensions; k++)
      store<u16>(slot(rank) + 16 * k, component(entry(sorted, rank), k), 16);
  }
  let fronts = 0;
  for (let rank = 0, smaller = 0; rank < count; rank++) {
    const index = entry(sorted, rank);
    // A member's depth stays 0 in its block, and so has no effect, until the sum has grown.
    for (; key(entry(sorted, smaller)) < key(index); smaller++) {
      store<u16>(slot(smaller), entry(depths, entry(sorted, smaller)) + 1);
    }
    const depth = depthAmong(smaller, member(index) + VECTOR_AT, dimensions);
    setEntry(depths, index, depth);
    fronts = max(fronts, depth + 1);
  }
  return fronts;
}

function depthAmong(count: i32, vector: usize, dimensions: i32): i32 {
  const first = v128.load16_splat(vector);
  const second = v128.load16_splat(vector, 2);
  let deepest = i16x8.splat(0);
  for (let block = blocks, end = slot((count + 7) & ~7); block < end; block += BLOCK_BYTES) {
    let worse = v128.or(i16x8.gt_s(v128.load(block, 16), first), i16x8.gt_s(v128.load(block, 32), second));
    for (let k = 2; k < dimensions; k++) {
      worse = v128.or(worse, i16x8.gt_s(v128.load(block + 16 * k, 16), v128.load16_splat(vector + 2 * k)));
    }
    deepest = i16x8.max_s(deepest, v128.andnot(v128.load(block), worse));
  }
  deepest = i16x8.max_s(deepest, i32x4.shuffle(deepest, deepest, 2, 3, 0, 1));
  deepest = i16x8.max_s(deepest, i32x4.shuffle(deepest, deepest, 1, 0, 3, 2));
  return max(<i32>i16x8.extract_lane_u(deepest, 0), <i32>i16x8.extract_lane_u(deepest, 1));
}

/** One sort serves every front: walking it, each front remembers its own last member. */
function addCrowding(count: i32, fronts: i32, k: i32): void {
  let largest = 0;
  for (let i = 0; i < count; i++) {
    setKey(i, component(i, k));
    largest |= component(i, k);
  }
  sortBySmallKeys(ORDER, sorted, count, largest);
  for (let rank = 0; rank < count; rank++) {
    const rising = entry(sorted, rank);
    const falling = entry(sorted, count - 1 - rank);
    setWord(highest, entry(depths, rising), rising);
    setWord(lowest, entry(depths, falling), falling);
  }
  for (let front = 0; front < fronts; front++) {
    const first = word(lowest, front);
    const last = word(highest, front);
    const range = key(last) - key(first);
    setWord(previous, front, first);
    // A component that is constant over a front adds nothing, not even to its ends.
    setWord(scales, front, range === 0 ? 0 : CROWDING_UNIT / range);
    if (range === 0) continue;
    setWord(crowding, first, INFINITE);
    setWord(crowding, last, INFINITE);
  }
  for (let rank = 0; rank < count; rank++) {
    const index = entry(sorted, rank);
    const front = entry(depths, index);
    const before = word(previous, front);
    const gap = (key(index) - key(before)) * word(scales, front);
    setWord(crowding, before, word(crowding, before) + gap);
    setWord(crowding, index, word(crowding, index) + gap);
    setWord(previous, front, index);
  }
}
