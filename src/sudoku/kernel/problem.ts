// The encoding of the current trial and its population. The TypeScript side fills these arrays.
import { LANES } from './lanes';
import { MAX_POPULATION, MEMBER_BYTES, ROW_BYTES } from './layout';

export const CLUES = memory.data(ROW_BYTES, 16);
export const CELL_OF_POSITION = memory.data(ROW_BYTES, 16);
export const DIGIT_OF_TOKEN = memory.data(ROW_BYTES, 16);
/** Where each permutation group starts, and then where the last one ends. */
export const GROUP_STARTS = memory.data(16, 16);
/** The nine cells of each row, column and box. */
export const CELLS_OF_UNIT = memory.data(27 * 9, 16);
/** For each position, a bit for every digit that clashes with no clue. */
export const ALLOWED_DIGITS = memory.data(ROW_BYTES * 2, 16);

export const MAX_MEMBERS = 2 * MAX_POPULATION;
/** Parents, then offspring, then room for the lanes that overhang the last member. */
export const MEMBERS = memory.data((MAX_MEMBERS + LANES) * MEMBER_BYTES, 16);

export function member(index: i32): usize {
  return MEMBERS + <usize>index * MEMBER_BYTES;
}

export function groupStart(group: i32): i32 {
  return load<u8>(GROUP_STARTS + group);
}

export function copyRecord(from: usize, to: usize): void {
  for (let at = 0; at < MEMBER_BYTES; at += 32) {
    v128.store(to + at, v128.load(from + at));
    v128.store(to + at, v128.load(from + at, 16), 16);
  }
}

export function copyMember(from: i32, to: i32): void {
  copyRecord(member(from), member(to));
}
