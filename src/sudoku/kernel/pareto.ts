// NSGA-II's ranking (Deb et al. 2002): Pareto depth, then crowding distance, folded into each member's cost.
import { DEPTHS, findDepths } from './depth';
import { COST_AT, MAX_VALUE, MEMBER_BYTES, VECTOR_AT } from './layout';
import { MAX_MEMBERS, member } from './problem';
import { entry, ORDER } from './sort';

const CROWDING_BITS = 16;
const MAX_CROWDING = (1 << CROWDING_BITS) - 1;
// Distances are summed in fixed point, and lose their lowest bits in the cost. Nine units stay below INFINITE.
const CROWDING_UNIT = 1 << 24;
const DROPPED_BITS = 12;
const INFINITE = MAX_CROWDING << DROPPED_BITS;

/** 32 bits for each member, and for one that stands before the first of every front. */
const crowding = memory.data((MAX_MEMBERS + 1) * 4, 16);
/** For each value, a 16-bit counter per component. */
const BUCKET_BYTES = 32;
const buckets = memory.data(MAX_VALUE * BUCKET_BYTES, 16);
/** The members in order of the component at hand: 16 bits each of number, depth and value. */
const sorted = memory.data(MAX_MEMBERS * 8, 16);

// A front's record: its least and greatest vectors, and the state of the walk through one component.
const LEAST = 0;
const GREATEST = 32;
const SCALE = 64;
const LAST_MEMBER = 68;
const LAST_VALUE = 72;
const FIRST_BONUS = 76;
const FRONT_BYTES = 128;
/** Each front's least sum of components is above the one before, so there are fewer than MAX_VALUE. */
const fronts = memory.data(MAX_VALUE * FRONT_BYTES, 16);

/** Sets the costs of the members in ORDER, and returns how many of them no other dominates. */
export function rankByPareto(count: i32, dimensions: i32): i32 {
  const frontCount = findDepths(count, dimensions);
  placeBuckets(count, dimensions, boundFronts(count, frontCount));
  memory.fill(crowding, 0, count << 2);
  for (let k = 0; k < dimensions; k++) addCrowding(count, frontCount, k);
  let nonDominated = 0;
  for (let i = 0; i < count; i++) {
    const depth = entry(DEPTHS, i);
    const closeness =
      MAX_CROWDING - <i32>(min(load<u32>(<usize>(i << 2), crowding), <u32>INFINITE) >> DROPPED_BITS);
    store<i32>(member(i), (depth << CROWDING_BITS) | closeness, COST_AT);
    nonDominated += <i32>(depth === 0);
  }
  return nonDominated;
}

/** Finds each front's bounding box, and returns a bound on all components. */
function boundFronts(count: i32, frontCount: i32): i32 {
  for (let front = fronts; front < fronts + frontCount * FRONT_BYTES; front += FRONT_BYTES) {
    v128.store(front, i16x8.splat(<i16>MAX_VALUE), LEAST);
    store<u16>(front, MAX_VALUE, LEAST + 16);
    v128.store(front, i16x8.splat(0), GREATEST);
    store<u16>(front, 0, GREATEST + 16);
  }
  let seen = i16x8.splat(0);
  for (let i = 0; i < count; i++) {
    const front = fronts + entry(DEPTHS, i) * FRONT_BYTES;
    const head = v128.load(member(i), VECTOR_AT);
    const ninth = v128.load16_splat(member(i), VECTOR_AT + 16);
    v128.store(front, i16x8.min_s(v128.load(front, LEAST), head), LEAST);
    v128.store(front, i16x8.min_s(v128.load(front, LEAST + 16), ninth), LEAST + 16);
    v128.store(front, i16x8.max_s(v128.load(front, GREATEST), head), GREATEST);
    v128.store(front, i16x8.max_s(v128.load(front, GREATEST + 16), ninth), GREATEST + 16);
    seen = v128.or(seen, v128.or(head, ninth));
  }
  let bits = i64x2.extract_lane(seen, 0) | i64x2.extract_lane(seen, 1);
  bits |= bits >> 32;
  return <i32>((bits | (bits >> 16)) & 0xffff);
}

/** The first half of a counting sort, for all components at once: where each value's members will start. */
function placeBuckets(count: i32, dimensions: i32, largest: i32): void {
  const end = buckets + (largest + 1) * BUCKET_BYTES;
  memory.fill(buckets, 0, end - buckets);
  for (let at: usize = 0; at < <usize>(2 * dimensions); at += 2) {
    for (let record = member(0) + at, last = member(count); record < last; record += MEMBER_BYTES) {
      const bucket = <usize>load<u16>(record, VECTOR_AT) * BUCKET_BYTES + at;
      store<u16>(bucket, load<u16>(bucket, buckets) + 1, buckets);
    }
  }
  let head = i16x8.splat(0);
  let tail = head;
  for (let bucket = buckets; bucket < end; bucket += BUCKET_BYTES) {
    const headSizes = v128.load(bucket);
    const tailSizes = v128.load(bucket, 16);
    v128.store(bucket, head);
    v128.store(bucket, tail, 16);
    head = i16x8.add(head, headSizes);
    tail = i16x8.add(tail, tailSizes);
  }
}

/** One sort serves every front: walking it, each front remembers its own last member. */
function addCrowding(count: i32, frontCount: i32, k: i32): void {
  const at = <usize>(2 * k);
  for (let rank = 0; rank < count; rank++) {
    const index = entry(ORDER, rank);
    const value = <usize>load<u16>(member(index) + at, VECTOR_AT);
    const place = <usize>load<u16>(value * BUCKET_BYTES + at, buckets);
    store<u16>(value * BUCKET_BYTES + at, place + 1, buckets);
    store<u16>(place << 3, index, sorted);
    store<u16>(place << 3, entry(DEPTHS, index), sorted + 2);
    store<u16>(place << 3, value, sorted + 4);
  }
  const end = fronts + frontCount * FRONT_BYTES;
  for (let front = fronts; front < end; front += FRONT_BYTES) {
    const least = <i32>load<u16>(front + at, LEAST);
    const range = <i32>load<u16>(front + at, GREATEST) - least;
    // A component that is constant over a front adds nothing, not even to its ends.
    store<i32>(front, range === 0 ? 0 : CROWDING_UNIT / range, SCALE);
    store<i32>(front, range === 0 ? 0 : INFINITE, FIRST_BONUS);
    store<i32>(front, MAX_MEMBERS << 2, LAST_MEMBER);
    store<i32>(front, least, LAST_VALUE);
  }
  for (let item = sorted, last = sorted + (count << 3); item < last; item += 8) {
    const own = (<usize>load<u16>(item)) << 2;
    const front = <usize>load<u16>(item, 2) * FRONT_BYTES;
    const value = <i32>load<u16>(item, 4);
    const before = <usize>load<i32>(front, fronts + LAST_MEMBER);
    const gap = (value - load<i32>(front, fronts + LAST_VALUE)) * load<i32>(front, fronts + SCALE);
    store<i32>(before, load<i32>(before, crowding) + gap, crowding);
    store<i32>(own, load<i32>(own, crowding) + gap + load<i32>(front, fronts + FIRST_BONUS), crowding);
    store<i32>(front, own, fronts + LAST_MEMBER);
    store<i32>(front, value, fronts + LAST_VALUE);
    store<i32>(front, 0, fronts + FIRST_BONUS);
  }
  for (let front = fronts; front < end; front += FRONT_BYTES) {
    if (load<i32>(front, SCALE) !== 0) store<i32>(<usize>load<i32>(front, LAST_MEMBER), INFINITE, crowding);
  }
}
