// The factor graph for belief propagation. A variable is the place of one digit in one box. It has a link to each
// cell that it may take, and one to each row and column that those cells lie in. One link for a whole line, and not
// one for each of its cells, leaves the graph without the shortest loops, which would count evidence twice.
import { MAX_NEEDS, needOf } from './candidate-board';
import { MAX_CELLS, MAX_SIZE } from './layout';
import { placesOf } from './partial-board';
import { cellOf, size } from './shape';

/** A demand is something to be taken exactly once: a need, or after those a cell. */
export const FIRST_CELL_DEMAND = MAX_NEEDS;
export const MAX_DEMANDS = MAX_NEEDS + MAX_CELLS;
export const MAX_LINES = 16;
const MAX_LINKS = MAX_CELLS * (MAX_SIZE + MAX_LINES);

/** 32 bits each: its digit less one, and a byte each for how many links it has to lines and to cells. */
const variables = memory.data(MAX_CELLS * 4, 16);
/**
 * 32 bits each, variable by variable, lines first: 16 for the demand, and for a cell a byte each for which of the
 * variable's lines are its row and its column.
 */
const links = memory.data(MAX_LINKS * 4, 16);

export let variableCount = 0;
export let linkCount = 0;

export function digitIndexOf(variable: i32): i32 {
  return load<u8>(<usize>(variable << 2), variables);
}

export function linesOf(variable: i32): i32 {
  return load<u8>(<usize>(variable << 2), variables + 1);
}

export function cellsOf(variable: i32): i32 {
  return load<u8>(<usize>(variable << 2), variables + 2);
}

export function demandOf(link: i32): i32 {
  return load<u16>(<usize>(link << 2), links);
}

/** The row (0) or column (1) of a link to a cell. */
export function lineOf(link: i32, kind: i32): i32 {
  return load<u8>(<usize>((link << 2) + kind), links + 2);
}

/** From the partial board. */
export function prepareBeliefs(): void {
  variableCount = linkCount = 0;
  for (let box = 2 * size; box < 3 * size; box++) {
    for (let index = 0; index < size; index++) if (placesOf(box, index) !== 0) addVariable(box, index);
  }
}

function addVariable(box: i32, index: i32): void {
  const first = linkCount;
  for (let places = placesOf(box, index); places !== 0; places &= places - 1) {
    for (let kind = 0; kind < 2; kind++) lineFor(first, needOf(cellOf(box, <i32>ctz(places)), kind, index));
  }
  const lines = linkCount - first;
  for (let places = placesOf(box, index); places !== 0; places &= places - 1) {
    const cell = cellOf(box, <i32>ctz(places));
    const row = lineFor(first, needOf(cell, 0, index));
    const column = lineFor(first, needOf(cell, 1, index));
    store<i32>(links + 4 * linkCount++, (FIRST_CELL_DEMAND + cell) | (row << 16) | (column << 24));
  }
  store<i32>(variables + 4 * variableCount++, index | (lines << 8) | ((linkCount - first - lines) << 16));
}

/** Which of the links from `first` on goes to this need. It adds one if none does. */
function lineFor(first: i32, need: i32): i32 {
  let link = first;
  while (link < linkCount && demandOf(link) !== need) link++;
  if (link === linkCount) store<i32>(links + 4 * linkCount++, need);
  return link - first;
}
