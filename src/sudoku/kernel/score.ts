import { column, everyLane, LANES, lookUp, membersToColumns, setColumn } from './lanes';
import {
  BANDS_STACKS,
  BLOCK_RESPONSIBILITY,
  COST_AT,
  DIGIT_CONFLICTS,
  EXCESS_WEIGHT,
  INVALID_SEVERITY,
  INVALID_WEIGHT,
  MAX_COMPONENTS,
  PENALTY,
  PENALTY_AT,
  ROW_BYTES,
  ROW_COLUMN,
  SQUARED_WEIGHT,
  VECTOR_AT,
  WORST_TOTAL,
} from './layout';
import { CELL_OF_POSITION, CLUES, DIGIT_OF_TOKEN, groupStart, member } from './problem';
import { addDigitExcess, BOARDS, chargeBoxes, scanUnit, UNIT_EXCESS } from './units';

const tokens = memory.data(ROW_BYTES * 16, 16);
const components = memory.data(MAX_COMPONENTS * 16, 16);
// One entry per lane: bytes, except the 16-bit pair counts.
const excessOf = memory.data(16, 16);
const invalidOf = memory.data(16, 16);
const worstOf = memory.data(16, 16);
const pairsOf = memory.data(32, 16);

let groups = 0;
let units = 0;
let objective = 0;
let dimensions = 0;

/** Call once the arrays of `problem.ts` are filled. `unitCount` is 18 when boxes cannot be wrong, else 27. */
export function prepareScoring(
  groupCount: i32,
  unitCount: i32,
  objectiveCode: i32,
  componentCount: i32,
): void {
  groups = groupCount;
  units = unitCount;
  objective = objectiveCode;
  dimensions = componentCount;
  for (let cell = 0; cell < 81; cell++) setColumn(BOARDS, cell, v128.load8_splat(CLUES + cell));
  memory.fill(UNIT_EXCESS, 0, 27 * 16);
}

/** Writes the penalty of each member, with its cost for one objective or its vector for several. */
export function score(first: i32, count: i32): void {
  for (let done = 0; done < count; done += LANES) {
    decode(member(first + done));
    measure();
    if (dimensions > 1) findComponents();
    writeScores(first + done, min(LANES, count - done));
  }
}

function decode(members: usize): void {
  membersToColumns(members, tokens, groupStart(groups));
  for (let group = 0; group < groups; group++) {
    const start = groupStart(group);
    const end = groupStart(group + 1);
    for (let position = start; position < end; position++) {
      const digits = lookUp(DIGIT_OF_TOKEN + start, end - start, column(tokens, position));
      setColumn(BOARDS, load<u8>(CELL_OF_POSITION + position), digits);
    }
  }
}

function measure(): void {
  const one = everyLane(1);
  let excess = everyLane(0);
  let invalid = excess;
  let worst = excess;
  let pairsLow = excess;
  let pairsHigh = excess;
  for (let unit = 0, end = units; unit < end; unit++) {
    const pairs = scanUnit(unit);
    const own = column(UNIT_EXCESS, unit);
    excess = i8x16.add(excess, own);
    invalid = i8x16.add(invalid, i8x16.min_u(own, one));
    worst = i8x16.max_u(worst, own);
    pairsLow = i16x8.add(pairsLow, i16x8.extend_low_i8x16_u(pairs));
    pairsHigh = i16x8.add(pairsHigh, i16x8.extend_high_i8x16_u(pairs));
  }
  v128.store(excessOf, excess);
  v128.store(invalidOf, invalid);
  v128.store(worstOf, worst);
  v128.store(pairsOf, pairsLow);
  v128.store(pairsOf, pairsHigh, 16);
}

function findComponents(): void {
  switch (objective) {
    case ROW_COLUMN:
      sumUnits(9);
      break;
    case BANDS_STACKS:
      sumUnits(3);
      break;
    case BLOCK_RESPONSIBILITY:
      for (let box = 0; box < 9; box++) setColumn(components, box, column(UNIT_EXCESS, 18 + box));
      for (let line = 0; line < 18; line++) chargeBoxes(line, components);
      break;
    case DIGIT_CONFLICTS:
      for (let digit = 0; digit < 9; digit++) setColumn(components, digit, everyLane(0));
      for (let unit = 0; unit < units; unit++) addDigitExcess(unit, components);
      break;
    case WORST_TOTAL:
      setColumn(components, 0, v128.load(worstOf));
      setColumn(components, 1, v128.load(excessOf));
      break;
    case INVALID_SEVERITY:
      setColumn(components, 0, v128.load(invalidOf));
      break;
  }
}

/** A component for every `run` lines, and a last one for all the boxes. */
function sumUnits(run: i32): void {
  let component = 0;
  for (let unit = 0; unit < 27; component++) {
    let sum = everyLane(0);
    for (const end = unit < 18 ? unit + run : 27; unit < end; unit++)
      sum = i8x16.add(sum, column(UNIT_EXCESS, unit));
    setColumn(components, component, sum);
  }
}

function writeScores(first: i32, count: i32): void {
  const vectorLength = dimensions > 1 ? dimensions : 0;
  for (let lane = 0; lane < count; lane++) {
    const record = member(first + lane);
    const excess = <i32>load<u8>(excessOf + lane);
    // A digit with excess e makes e(e+1)/2 pairs, so e² = 2·pairs − e.
    const squared = 2 * <i32>load<u16>(pairsOf + 2 * lane) - excess;
    const invalid = <i32>load<u8>(invalidOf + lane);
    const penalty =
      EXCESS_WEIGHT * excess +
      INVALID_WEIGHT * invalid +
      SQUARED_WEIGHT * squared +
      <i32>load<u8>(worstOf + lane);
    store<i32>(record, penalty, PENALTY_AT);
    store<i32>(record, objective === PENALTY ? penalty : excess, COST_AT);
    for (let k = 0; k < vectorLength; k++)
      store<u16>(record + 2 * k, load<u8>(components + 16 * k + lane), VECTOR_AT);
    // The one component that can pass a byte.
    if (objective === INVALID_SEVERITY) store<u16>(record, squared, VECTOR_AT + 2);
  }
}
