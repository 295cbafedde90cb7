// Belief propagation for four replicas at once, one in each lane of a vector. See `algorithms/belief.ts`.
// It uses only IEEE arithmetic, so a seed gives the same boards on every machine.
import { clearChoices, noteChoices } from './belief-board';
import {
  cellsOf,
  demandOf,
  FIRST_CELL_DEMAND,
  lineOf,
  linesOf,
  linkCount,
  MAX_DEMANDS,
  MAX_LINES,
  variableCount,
} from './belief-graph';
import { MAX_CELLS, MAX_SIZE } from './layout';
import { randomBits } from './random';
import { size } from './shape';

/** A float for each replica: how strongly it favours what it already believes. The TypeScript side sets it. */
export const REINFORCEMENT = memory.data(16, 16);
/** A float for each replica: the mean belief of a variable in its likeliest place, after the last sweep. */
export const CERTAINTY = memory.data(16, 16);

/** For each link, the odds that its variable takes the demand, were nothing else competing for that. */
const claims = memory.data(MAX_CELLS * (MAX_SIZE + MAX_LINES) * 16, 16);
/** For each demand, the sum of the claims on it. */
const totals = memory.data(MAX_DEMANDS * 16, 16);
/** For each link of the variable in hand: the competition for its demand, and the weight of the places that take it. */
const rivalry = memory.data((MAX_LINES + MAX_SIZE) * 16, 16);
const weights = memory.data((MAX_LINES + MAX_SIZE) * 16, 16);

// These keep a product of three totals within a float.
const LEAST_CLAIM: f32 = 1e-6;
const MOST_CLAIM: f32 = 1e6;
/** Scaling all claims on some demands changes no belief, so totals would drift. Each doubling costs this share. */
const DRIFT_BRAKE: f32 = 0.001;
/** Totals are kept by adding differences, and lose digits when they fall. */
const SWEEPS_PER_RECOUNT = 4;

let sweeps = 0;

/** Claims start between 0.05 and 0.25. */
export function forgetBeliefs(): void {
  for (let link = 0; link < linkCount; link++) {
    const spread = f32x4.mul(f32x4.convert_i32x4_s(randomBits()), f32x4.splat(0.1 / 2147483648.0));
    v128.store(<usize>(link << 4), f32x4.add(spread, f32x4.splat(0.15)), claims);
  }
  sweeps = 0;
  clearChoices();
}

function recount(): void {
  memory.fill(totals, 0, (2 * size) << 10);
  memory.fill(totals + (FIRST_CELL_DEMAND << 4), 0, (size * size) << 4);
  for (let link = 0, end = linkCount; link < end; link++) {
    const demand = <usize>(demandOf(link) << 4);
    v128.store(demand, f32x4.add(v128.load(demand, totals), v128.load(<usize>(link << 4), claims)), totals);
  }
}

/**
 * Updates each variable in turn. Exact propagation would leave a claim out of its own competition. Here a share
 * `heat` of it stays in, which flattens the beliefs as a temperature would. A claim keeps `damping` of its old value.
 */
export function sweepBeliefs(heat: f32, damping: f32): void {
  if (sweeps++ % SWEEPS_PER_RECOUNT === 0) recount();
  const own = f32x4.splat(1 - heat);
  const pace = f32x4.splat(1 - damping);
  const reinforcement = v128.load(REINFORCEMENT);
  const zero = f32x4.splat(0);
  let certainty = zero;
  for (let variable = 0, first = 0; variable < variableCount; variable++) {
    const lines = linesOf(variable);
    const count = lines + cellsOf(variable);
    for (let i = 0; i < lines; i++) {
      v128.store(<usize>(i << 4), inline.always(rivalryFor(first + i, own)), rivalry);
      v128.store(<usize>(i << 4), zero, weights);
    }
    let sum = zero;
    let most = zero;
    let likeliest = i32x4.splat(first + lines);
    for (let i = lines; i < count; i++) {
      const link = first + i;
      const row = <usize>(lineOf(link, 0) << 4);
      const column = <usize>(lineOf(link, 1) << 4);
      const forCell = inline.always(rivalryFor(link, own));
      // A claim's share of its total is about its belief.
      const share = f32x4.div(v128.load(<usize>(link << 4), claims), totalOf(link));
      const favour = f32x4.add(f32x4.splat(1), f32x4.mul(reinforcement, share));
      const against = f32x4.mul(forCell, f32x4.mul(v128.load(row, rivalry), v128.load(column, rivalry)));
      const weight = f32x4.div(f32x4.mul(favour, favour), against);
      v128.store(<usize>(i << 4), forCell, rivalry);
      v128.store(<usize>(i << 4), weight, weights);
      v128.store(row, f32x4.add(v128.load(row, weights), weight), weights);
      v128.store(column, f32x4.add(v128.load(column, weights), weight), weights);
      sum = f32x4.add(sum, weight);
      likeliest = v128.bitselect(i32x4.splat(link), likeliest, f32x4.gt(weight, most));
      most = f32x4.pmax(most, weight);
    }
    for (let i = 0; i < count; i++) inline.always(renewClaim(first + i, <usize>(i << 4), sum, own, pace));
    certainty = f32x4.add(certainty, f32x4.div(most, sum));
    inline.always(noteChoices(variable, likeliest));
    first += count;
  }
  v128.store(CERTAINTY, f32x4.div(certainty, f32x4.splat(<f32>variableCount)));
}

function totalOf(link: i32): v128 {
  return v128.load(<usize>(demandOf(link) << 4), totals);
}

function rivalryFor(link: i32, own: v128): v128 {
  const others = f32x4.sub(totalOf(link), f32x4.mul(own, v128.load(<usize>(link << 4), claims)));
  return f32x4.pmax(others, f32x4.splat(0.01 * LEAST_CLAIM));
}

function renewClaim(link: i32, slot: usize, sum: v128, own: v128, pace: v128): void {
  const demand = <usize>(demandOf(link) << 4);
  const total = v128.load(demand, totals);
  const weight = v128.load(slot, weights);
  const odds = f32x4.div(f32x4.mul(weight, v128.load(slot, rivalry)), f32x4.sub(sum, f32x4.mul(own, weight)));
  // Read as an integer, a float is nearly its own logarithm: 2²³ for each doubling, and 127 doublings at 1.
  const brake = f32x4.sub(
    f32x4.splat(1 + 127 * DRIFT_BRAKE),
    f32x4.mul(f32x4.convert_i32x4_s(total), f32x4.splat(DRIFT_BRAKE / 8388608)),
  );
  const wanted = f32x4.pmin(
    f32x4.pmax(f32x4.mul(odds, brake), f32x4.splat(LEAST_CLAIM)),
    f32x4.splat(MOST_CLAIM),
  );
  const claim = v128.load(<usize>(link << 4), claims);
  const change = f32x4.mul(pace, f32x4.sub(wanted, claim));
  v128.store(<usize>(link << 4), f32x4.add(claim, change), claims);
  v128.store(demand, f32x4.add(total, change), totals);
}
