// `units.ts` for the 9×9 board, where a unit's cells stay in registers and every count fits a byte.
import { column, everyLane, setColumn } from './lanes';
import { CELLS_OF_UNIT } from './shape';
import { BOARDS, UNIT_EXCESS } from './units';

function cell(unit: i32, index: i32): v128 {
  return column(BOARDS, load<u16>(CELLS_OF_UNIT + unit * 18 + 2 * index));
}

function matches2(x: v128, a: v128, b: v128): v128 {
  return i8x16.add(i8x16.eq(x, a), i8x16.eq(x, b));
}

function matches3(x: v128, a: v128, b: v128, c: v128): v128 {
  return i8x16.add(matches2(x, a, b), i8x16.eq(x, c));
}

function sum3(a: v128, b: v128, c: v128): v128 {
  return i8x16.add(i8x16.add(a, b), c);
}

function sum4(a: v128, b: v128, c: v128, d: v128): v128 {
  return i8x16.add(i8x16.add(a, b), i8x16.add(c, d));
}

/** Stores the unit's excess, and returns its number of pairs of equal digits. */
export function scanUnitOfNine(unit: i32): v128 {
  const a = cell(unit, 0);
  const b = cell(unit, 1);
  const c = cell(unit, 2);
  const d = cell(unit, 3);
  const e = cell(unit, 4);
  const f = cell(unit, 5);
  const g = cell(unit, 6);
  const h = cell(unit, 7);
  const i = cell(unit, 8);
  // For each cell, minus the number of earlier cells with its digit.
  const likeB = i8x16.eq(b, a);
  const likeC = matches2(c, a, b);
  const likeD = matches3(d, a, b, c);
  const likeE = i8x16.add(matches3(e, a, b, c), i8x16.eq(e, d));
  const likeF = i8x16.add(matches3(f, a, b, c), matches2(f, d, e));
  const likeG = i8x16.add(matches3(g, a, b, c), matches3(g, d, e, f));
  const likeH = sum3(matches3(h, a, b, c), matches3(h, d, e, f), i8x16.eq(h, g));
  const likeI = sum3(matches3(i, a, b, c), matches3(i, d, e, f), matches2(i, g, h));
  const zero = everyLane(0);
  const firsts = sum3(
    matches3(zero, likeB, likeC, likeD),
    matches3(zero, likeE, likeF, likeG),
    matches2(zero, likeH, likeI),
  );
  setColumn(UNIT_EXCESS, unit, i8x16.add(everyLane(8), firsts));
  return i8x16.neg(i8x16.add(sum4(likeB, likeC, likeD, likeE), sum4(likeF, likeG, likeH, likeI)));
}

/** Adds the unit's excess of each digit to that digit's column of bytes in `totals`. */
export function addDigitExcessOfNine(unit: i32, totals: usize): void {
  const a = cell(unit, 0);
  const b = cell(unit, 1);
  const c = cell(unit, 2);
  const d = cell(unit, 3);
  const e = cell(unit, 4);
  const f = cell(unit, 5);
  const g = cell(unit, 6);
  const h = cell(unit, 7);
  const i = cell(unit, 8);
  const one = everyLane(1);
  let digit = one;
  for (let index = 0; index < 9; index++) {
    const count = i8x16.neg(
      sum3(matches3(digit, a, b, c), matches3(digit, d, e, f), matches3(digit, g, h, i)),
    );
    setColumn(totals, index, i8x16.add(column(totals, index), i8x16.sub_sat_u(count, one)));
    digit = i8x16.add(digit, one);
  }
}

/** Charges each pair of equal digits in this line, in different boxes, to both boxes' columns of bytes in `totals`. */
export function chargeBoxesOfNine(line: i32, totals: usize): void {
  const firstBox = line < 9 ? (line / 3) * 3 : (line - 9) / 3;
  const boxStep = line < 9 ? 1 : 3;
  const firstSecond = pairsBetween(line, 0, 3);
  const firstThird = pairsBetween(line, 0, 6);
  const secondThird = pairsBetween(line, 3, 6);
  charge(totals, firstBox, i8x16.add(firstSecond, firstThird));
  charge(totals, firstBox + boxStep, i8x16.add(firstSecond, secondThird));
  charge(totals, firstBox + 2 * boxStep, i8x16.add(firstThird, secondThird));
}

function pairsBetween(line: i32, left: i32, right: i32): v128 {
  const a = cell(line, left);
  const b = cell(line, left + 1);
  const c = cell(line, left + 2);
  return sum3(
    matches3(cell(line, right), a, b, c),
    matches3(cell(line, right + 1), a, b, c),
    matches3(cell(line, right + 2), a, b, c),
  );
}

function charge(totals: usize, box: i32, negativePairs: v128): void {
  setColumn(totals, box, i8x16.sub(column(totals, box), negativePairs));
}
