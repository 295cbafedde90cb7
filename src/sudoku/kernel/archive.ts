// The external archive: non-dominated members, one per objective vector. When it is full, the one
// farthest from the origin, where the solution lies, makes room.
import { COST_AT, MAX_ARCHIVE, MEMBER_BYTES, VECTOR_AT } from './layout';
import { copyRecord, member } from './problem';

/** Member records whose cost is the squared distance from the origin. */
export const ARCHIVE = memory.data(MAX_ARCHIVE * MEMBER_BYTES, 16);

let end = ARCHIVE;
let limit = ARCHIVE;
/** Only a member nearer than this can enter. */
let horizon = 0;
/** The record that turned the last member away, and will probably do for the next. */
let lastDominator = ARCHIVE;

export function resetArchive(capacity: i32): void {
  end = ARCHIVE;
  limit = ARCHIVE + capacity * MEMBER_BYTES;
  horizon = i32.MAX_VALUE;
  lastDominator = ARCHIVE;
}

export function archiveSize(): i32 {
  return <i32>((end - ARCHIVE) / MEMBER_BYTES);
}

export function offerToArchive(first: i32, count: i32): void {
  for (let i = 0; i < count; i++) {
    const candidate = member(first + i);
    if (lastDominator < end && noWorse(lastDominator, candidate)) continue;
    const distance = squaredDistance(candidate);
    if (distance < horizon && !isCovered(candidate)) admit(candidate, distance);
  }
}

/** Two overlapping loads cover the nine components; unused ones are zero. */
function noWorse(a: usize, b: usize): bool {
  const head = i16x8.sub_sat_u(v128.load(a, VECTOR_AT), v128.load(b, VECTOR_AT));
  const tail = i16x8.sub_sat_u(v128.load(a, VECTOR_AT + 2), v128.load(b, VECTOR_AT + 2));
  return !v128.any_true(v128.or(head, tail));
}

function squaredDistance(record: usize): i32 {
  const head = v128.load(record, VECTOR_AT);
  const ninth = <i32>load<u16>(record, VECTOR_AT + 16);
  let sums = i32x4.dot_i16x8_s(head, head);
  sums = i32x4.add(sums, i32x4.shuffle(sums, sums, 2, 3, 0, 1));
  return i32x4.extract_lane(sums, 0) + i32x4.extract_lane(sums, 1) + ninth * ninth;
}

function isCovered(candidate: usize): bool {
  for (let record = ARCHIVE, last = end; record < last; record += MEMBER_BYTES) {
    if (!noWorse(record, candidate)) continue;
    lastDominator = record;
    return true;
  }
  return false;
}

function admit(candidate: usize, distance: i32): void {
  for (let record = end - MEMBER_BYTES; record >= ARCHIVE; record -= MEMBER_BYTES) {
    if (!noWorse(candidate, record)) continue;
    end -= MEMBER_BYTES;
    copyRecord(end, record);
  }
  const place = end < limit ? end : farthest();
  if (place === end) end += MEMBER_BYTES;
  copyRecord(candidate, place);
  store<i32>(place, distance, COST_AT);
  // The horizon never recedes, so nothing that an evicted record dominates can come in later.
  if (end === limit) horizon = load<i32>(farthest(), COST_AT);
}

function farthest(): usize {
  let found = ARCHIVE;
  for (let record = ARCHIVE; record < end; record += MEMBER_BYTES) {
    if (load<i32>(record, COST_AT) > load<i32>(found, COST_AT)) found = record;
  }
  return found;
}
