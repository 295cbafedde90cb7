// The kernel works on 16 members at once: a "column" is one vector with a byte of each.
import { MEMBER_BYTES } from './layout';

export const LANES = 16;

const halfway = memory.data(LANES * 16, 16);

export function column(columns: usize, index: i32): v128 {
  return v128.load(columns + ((<usize>index) << 4));
}

export function setColumn(columns: usize, index: i32, value: v128): void {
  v128.store(columns + ((<usize>index) << 4), value);
}

export function everyLane(value: i32): v128 {
  return i8x16.splat(<i8>value);
}

export function interleaveLow(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

export function interleaveHigh(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

/** `table[index]` in every lane, for a table of `size` bytes. A swizzle reads 16 and gives 0 beyond them. */
export function lookUp(table: usize, size: i32, index: v128): v128 {
  let found = i8x16.swizzle(v128.load(table), index);
  for (let start = 16; start < size; start += 16) {
    found = v128.or(found, i8x16.swizzle(v128.load(table + start), i8x16.sub(index, everyLane(start))));
  }
  return found;
}

export function membersToColumns(members: usize, columns: usize, size: i32): void {
  for (let start = 0; start < size; start += 16) {
    interleaveRows(members + start, MEMBER_BYTES, halfway, 16);
    interleaveRows(halfway, 16, columns + (start << 4), 16);
  }
}

export function columnsToMembers(columns: usize, members: usize, size: i32): void {
  for (let start = 0; start < size; start += 16) {
    interleaveRows(columns + (start << 4), 16, halfway, 16);
    interleaveRows(halfway, 16, members + start, MEMBER_BYTES);
  }
}

/** Done twice, this transposes 16 rows of 16 bytes. */
function interleaveRows(from: usize, fromStride: usize, to: usize, toStride: usize): void {
  for (let i = 0; i < 4; i++) {
    const a = v128.load(from);
    const b = v128.load(from + 4 * fromStride);
    const c = v128.load(from + 8 * fromStride);
    const d = v128.load(from + 12 * fromStride);
    v128.store(to, interleaveLow(interleaveLow(a, c), interleaveLow(b, d)));
    v128.store(to + toStride, interleaveHigh(interleaveLow(a, c), interleaveLow(b, d)));
    v128.store(to + 2 * toStride, interleaveLow(interleaveHigh(a, c), interleaveHigh(b, d)));
    v128.store(to + 3 * toStride, interleaveHigh(interleaveHigh(a, c), interleaveHigh(b, d)));
    from += fromStride;
    to += 4 * toStride;
  }
}
