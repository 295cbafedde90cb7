// The definitions of the spec, written for clarity alone. Grids are strings of 81 digits.
const NINE = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const rowOf = (cell) => Math.floor(cell / 9);
const columnOf = (cell) => cell % 9;
const boxOf = (cell) => Math.floor(rowOf(cell) / 3) * 3 + Math.floor(columnOf(cell) / 3);
const CELLS = [...Array(81).keys()];
const groupsBy = (of) => NINE.map((index) => CELLS.filter((cell) => of(cell) === index));
export const [ROWS, COLUMNS, BOXES] = [rowOf, columnOf, boxOf].map(groupsBy);
const ALL = [...ROWS, ...COLUMNS, ...BOXES];
const PEERS = CELLS.map((cell) =>
  [...new Set(ALL.filter((group) => group.includes(cell)).flat())].filter((it) => it !== cell),
);

export const sum = (values) => values.reduce((a, b) => a + b, 0);
const excessByDigit = (grid, group) =>
  NINE.map((i) => Math.max(group.filter((cell) => +grid[cell] === i + 1).length - 1, 0));
const excess = (grid, group) => sum(excessByDigit(grid, group));

export function metricsOf(grid) {
  const perGroup = ALL.map((group) => excess(grid, group));
  const duplicateExcess = sum(perGroup);
  const invalidGroups = perGroup.filter(Boolean).length;
  const squaredExcess = sum(ALL.flatMap((group) => excessByDigit(grid, group)).map((e) => e * e));
  const worstGroup = Math.max(...perGroup);
  const penalty = 100000 * duplicateExcess + 1000 * invalidGroups + 10 * squaredExcess + worstGroup;
  return {
    penalty,
    duplicateExcess,
    invalidGroups,
    validGroups: 27 - invalidGroups,
    squaredExcess,
    worstGroup,
  };
}

export function objectiveOf(grid, name, encoding = 'block') {
  const total = (groups) => sum(groups.map((group) => excess(grid, group)));
  const thirds = (lines) => [0, 3, 6].map((start) => total(lines.slice(start, start + 3)));
  const boxes = encoding === 'token' ? [total(BOXES)] : [];
  const inLineWith = (cell) =>
    PEERS[cell].filter((other) => boxOf(other) !== boxOf(cell) && grid[other] === grid[cell]);
  const metrics = metricsOf(grid);
  return {
    penalty: () => [metrics.penalty],
    duplicates: () => [metrics.duplicateExcess],
    'row-column': () => [total(ROWS), total(COLUMNS), ...boxes],
    'bands-stacks': () => [...thirds(ROWS), ...thirds(COLUMNS), ...boxes],
    'block-responsibility': () => BOXES.map((box) => excess(grid, box) + box.flatMap(inLineWith).length),
    'digit-conflicts': () => NINE.map((i) => sum(ALL.map((group) => excessByDigit(grid, group)[i]))),
    'worst-total': () => [metrics.worstGroup, metrics.duplicateExcess],
    'invalid-severity': () => [metrics.invalidGroups, metrics.squaredExcess],
  }[name]();
}

export const keepsClues = (puzzle, grid) =>
  CELLS.every((cell) => puzzle[cell] === '0' || puzzle[cell] === grid[cell]);
export const isSolution = (puzzle, grid) =>
  !grid.includes('0') && keepsClues(puzzle, grid) && metricsOf(grid).penalty === 0;
export const clashesWithClue = (puzzle, cell, digit) => PEERS[cell].some((peer) => +puzzle[peer] === +digit);

/** Up to `limit` solutions, by plain backtracking on the cell with fewest digits. */
export function solutionsOf(puzzle, limit) {
  const blanks = CELLS.filter((cell) => puzzle[cell] === '0');
  if (blanks.length === 0) return [puzzle];
  const choices = blanks.map((cell) => ({
    cell,
    digits: [...'123456789'].filter((digit) => !clashesWithClue(puzzle, cell, digit)),
  }));
  const { cell, digits } = choices.reduce((a, b) => (b.digits.length < a.digits.length ? b : a));
  const found = [];
  for (const digit of digits) {
    if (found.length < limit)
      found.push(
        ...solutionsOf(puzzle.slice(0, cell) + digit + puzzle.slice(cell + 1), limit - found.length),
      );
  }
  return found;
}
