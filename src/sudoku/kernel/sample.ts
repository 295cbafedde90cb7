// Builds permutations from a matrix of weights, 16 members at a time.
import { column, columnsToMembers, everyLane, LANES, membersToColumns, setColumn } from './lanes';
import { EDGES, NODES_SHUFFLED, ROW_BYTES } from './layout';
import { groupStart, member } from './problem';
import { bytesBelow } from './random';
import { loadAllowed, loadWeights, spin, withoutClashes } from './roulette';

const children = memory.data(ROW_BYTES * 16, 16);
const templates = memory.data(ROW_BYTES * 16, 16);
/** For each step, the position that each lane fills. */
const route = memory.data(81 * 16, 16);
const unused = memory.data(81 * 16, 16);

let groups = 0;
let width = 0;
let avoidClashes = false;

export function prepareSampling(groupCount: i32, rowWidth: i32, avoid: bool): void {
  groups = groupCount;
  width = rowWidth;
  avoidClashes = avoid;
  if (!avoid) return;
  for (let group = 0; group < groups; group++) loadAllowed(groupStart(group), groupSize(group));
}

/**
 * Writes `count` offspring after the `count` parents. With `cutPoints` of 2 or more, each child copies
 * its own parent except for one of that many random segments of each group.
 */
export function sample(count: i32, walk: i32, cutPoints: i32): void {
  const positions = groupStart(groups);
  for (let group = 0; group < groups; group++) loadWeights(groupStart(group), groupSize(group), width);
  for (let done = 0; done < count; done += LANES) {
    if (cutPoints > 1) membersToColumns(member(done), templates, positions);
    for (let group = 0; group < groups; group++)
      sampleGroup(groupStart(group), groupSize(group), walk, cutPoints);
    columnsToMembers(children, member(count + done), positions);
  }
}

function groupSize(group: i32): i32 {
  return groupStart(group + 1) - groupStart(group);
}

function sampleGroup(start: i32, size: i32, walk: i32, cutPoints: i32): void {
  planRoute(size, walk);
  const copiedSteps = cutPoints > 1 ? lengthToCopy(size, cutPoints) : everyLane(0);
  const own = children + (start << 4);
  for (let i = 0; i < size; i++) {
    setColumn(unused, i, everyLane(-1));
    setColumn(own, i, everyLane(0));
  }
  let token = everyLane(size);
  // The last token is whichever is left, so keep the sum of those not yet used. It may wrap.
  let leftOver = everyLane((size * (size - 1)) >> 1);
  for (let step = 0; step < size; step++) {
    const position = column(route, step);
    const copying = i8x16.gt_s(copiedSteps, everyLane(step));
    if (step === size - 1) {
      token = leftOver;
    } else {
      if (!i8x16.all_true(copying)) {
        const offered = avoidClashes ? withoutClashes(start, size, position, unused) : unused;
        token = spin(start, size, walk === EDGES ? token : position, offered);
      }
      if (cutPoints > 1) token = v128.bitselect(templateToken(start, size, position), token, copying);
    }
    leftOver = i8x16.sub(leftOver, token);
    place(own, size, position, token);
  }
}

function planRoute(size: i32, walk: i32): void {
  if (walk === NODES_SHUFFLED) {
    // Inserting each step at a random rank among the earlier ones gives every order the same chance.
    setColumn(route, 0, everyLane(0));
    for (let step = 1; step < size; step++) {
      const rank = bytesBelow(step + 1);
      const below = i8x16.add(rank, everyLane(-1));
      for (let i = 0; i < step; i++)
        setColumn(route, i, i8x16.sub(column(route, i), i8x16.gt_s(column(route, i), below)));
      setColumn(route, step, rank);
    }
    return;
  }
  let position = walk === EDGES ? bytesBelow(size) : everyLane(0);
  for (let step = 0; step < size; step++) {
    setColumn(route, step, position);
    position = i8x16.sub(position, everyLane(-1));
    position = v128.andnot(position, i8x16.eq(position, everyLane(size)));
  }
}

/** From one cut on a ring, the resampled segment reaches to the nearest of the other cuts. */
function lengthToCopy(size: i32, cutPoints: i32): v128 {
  let longest = bytesBelow(size);
  for (let cut = 2; cut < cutPoints; cut++) longest = i8x16.max_u(longest, bytesBelow(size));
  return longest;
}

function templateToken(start: i32, size: i32, position: v128): v128 {
  const minusOne = everyLane(-1);
  let token = everyLane(0);
  let index = token;
  for (let i = 0; i < size; i++) {
    token = v128.or(token, v128.and(column(templates, start + i), i8x16.eq(position, index)));
    index = i8x16.sub(index, minusOne);
  }
  return token;
}

function place(own: usize, size: i32, position: v128, token: v128): void {
  const minusOne = everyLane(-1);
  let index = everyLane(0);
  for (let i = 0; i < size; i++) {
    setColumn(own, i, v128.or(column(own, i), v128.and(token, i8x16.eq(position, index))));
    setColumn(unused, i, v128.andnot(column(unused, i), i8x16.eq(token, index)));
    index = i8x16.sub(index, minusOne);
  }
}
