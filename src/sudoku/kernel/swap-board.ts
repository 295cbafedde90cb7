// One full board that knows what any swap of two blanks would cost, without rescoring it.
import { EXCESS_WEIGHT, INVALID_WEIGHT, MAX_SWAPS, ROW_BYTES, SQUARED_WEIGHT } from './layout';
import { CELL_OF_POSITION, CELLS_OF_UNIT } from './problem';

/** The board's 81 digits. After writing to it, call `recountBoard`. */
export const SWAP_GRID = memory.data(ROW_BYTES, 16);
/** Two positions for each swap. After writing to it, call `prepareSwaps`. */
export const SWAP_POSITIONS = memory.data(MAX_SWAPS * 2, 16);

/** Stands in for a unit that both cells share, which their swap leaves as it is. Its entries stay zero. */
const NO_UNIT = 27;

/** Eight bytes for each swap: its two cells, then their rows, columns and boxes in pairs. */
const swaps = memory.data(MAX_SWAPS * 8, 16);
// Three tables by digit and unit: how often the unit has the digit, whether it has it, and whether it repeats it.
const TABLE_BYTES = 10 * 32;
const COUNTS = memory.data(3 * TABLE_BYTES, 16);
const HAS = COUNTS + TABLE_BYTES;
const REPEATS = HAS + TABLE_BYTES;
/** A byte for each unit, padded with zeros to two vectors. */
const unitExcess = memory.data(32, 16);

let excess = 0;
let squaredExcess = 0;

export function prepareSwaps(count: i32): void {
  for (let swap = 0; swap < count; swap++) {
    const at = swaps + (swap << 3);
    const first = <i32>load<u8>(CELL_OF_POSITION + load<u8>(SWAP_POSITIONS + 2 * swap));
    const second = <i32>load<u8>(CELL_OF_POSITION + load<u8>(SWAP_POSITIONS + 2 * swap, 1));
    store<u8>(at, first);
    store<u8>(at, second, 1);
    listUnits(at + 2, first / 9, second / 9);
    listUnits(at + 4, 9 + (first % 9), 9 + (second % 9));
    listUnits(at + 6, 18 + boxOf(first), 18 + boxOf(second));
  }
}

function boxOf(cell: i32): i32 {
  return (cell / 27) * 3 + (cell % 9) / 3;
}

function listUnits(at: usize, first: i32, second: i32): void {
  store<u8>(at, first === second ? NO_UNIT : first);
  store<u8>(at, first === second ? NO_UNIT : second, 1);
}

export function recountBoard(): void {
  memory.fill(COUNTS, 0, 3 * TABLE_BYTES);
  memory.fill(unitExcess, 0, 27);
  excess = 0;
  squaredExcess = 0;
  // Each unit trades its digits for a 0 that it has once, and so loses no excess with it.
  for (let i = 0; i < 27 * 9; i++) {
    setCount(entry(0, i / 9), 1);
    replace(i / 9, 0, load<u8>(SWAP_GRID + load<u8>(CELLS_OF_UNIT + i)));
  }
}

export function boardPenalty(): i32 {
  const low = v128.load(unitExcess);
  const high = v128.load(unitExcess, 16);
  const zero = i8x16.splat(0);
  const invalid = popcnt(
    i8x16.bitmask(i8x16.gt_s(low, zero)) | (i8x16.bitmask(i8x16.gt_s(high, zero)) << 16),
  );
  let worst = i8x16.max_u(low, high);
  worst = i8x16.max_u(worst, i32x4.shuffle(worst, worst, 2, 3, 0, 1));
  worst = i8x16.max_u(worst, i64x2.shr_u(worst, 32));
  worst = i8x16.max_u(worst, i64x2.shr_u(worst, 16));
  worst = i8x16.max_u(worst, i64x2.shr_u(worst, 8));
  return (
    EXCESS_WEIGHT * excess +
    INVALID_WEIGHT * invalid +
    SQUARED_WEIGHT * squaredExcess +
    <i32>i8x16.extract_lane_u(worst, 0)
  );
}

/** The digit in the swap's first (0) or second (1) cell. */
export function swapDigit(swap: i32, side: i32): i32 {
  return load<u8>(<usize>load<u8>(<usize>((swap << 3) + side), swaps), SWAP_GRID);
}

/** How trading digits `a` and `b` changes the excess of the swap's two rows (0), columns (1) or boxes (2). */
export function trade(swap: i32, kind: i32, a: i32, b: i32): i32 {
  const first = <i32>load<u8>(<usize>(swap << 3) + 2 * kind, swaps + 2);
  const second = <i32>load<u8>(<usize>(swap << 3) + 2 * kind, swaps + 3);
  const gained = <i32>load<u8>(entry(b, first), HAS) + <i32>load<u8>(entry(a, second), HAS);
  return gained - <i32>load<u8>(entry(a, first), REPEATS) - <i32>load<u8>(entry(b, second), REPEATS);
}

/** Returns the new penalty. Applying a swap again undoes it. */
export function applySwap(swap: i32): i32 {
  const at = swaps + (swap << 3);
  const a = swapDigit(swap, 0);
  const b = swapDigit(swap, 1);
  store<u8>(SWAP_GRID + load<u8>(at), b);
  store<u8>(SWAP_GRID + load<u8>(at, 1), a);
  for (let pair = at + 2; pair < at + 8; pair += 2) {
    if (load<u8>(pair) === NO_UNIT) continue;
    replace(load<u8>(pair), a, b);
    replace(load<u8>(pair, 1), b, a);
  }
  return boardPenalty();
}

function entry(digit: i32, unit: i32): usize {
  return <usize>((digit << 5) + unit);
}

function setCount(at: usize, count: i32): void {
  store<u8>(at, count, COUNTS);
  store<u8>(at, <i32>(count > 0), HAS);
  store<u8>(at, <i32>(count > 1), REPEATS);
}

/** Without branches, since none of these conditions is predictable. */
function replace(unit: i32, from: i32, to: i32): void {
  const left = <i32>load<u8>(entry(from, unit), COUNTS) - 1;
  setCount(entry(from, unit), left);
  const found = <i32>load<u8>(entry(to, unit), COUNTS);
  setCount(entry(to, unit), found + 1);
  const change = <i32>(found > 0) - <i32>(left > 0);
  store<u8>(unitExcess + unit, <i32>load<u8>(unitExcess + unit) + change);
  excess += change;
  squaredExcess += 2 * (found - left) - change;
}
