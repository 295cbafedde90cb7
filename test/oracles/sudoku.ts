// The definitions of the spec, written for clarity alone. Grids are text, as in replies.
const BOX_SIDES = { 4: [2, 2], 6: [2, 3], 8: [2, 4], 9: [3, 3], 10: [2, 5], 12: [3, 4] };
const range = (count) => [...Array(count).keys()];

export const digitsOf = (grid) => grid.split(grid.includes(' ') ? ' ' : '').map(Number);
export const textOf = (digits) => digits.join(digits.length > 81 ? ' ' : '');
export const sum = (values) => values.reduce((a, b) => a + b, 0);

const geometries = new Map();

export function geometryOf(grid) {
  const size = Math.sqrt(digitsOf(grid).length);
  if (geometries.has(size)) return geometries.get(size);
  const [boxRows, boxColumns] = BOX_SIDES[size] ?? [Math.sqrt(size), Math.sqrt(size)];
  const rowOf = (cell) => Math.floor(cell / size);
  const columnOf = (cell) => cell % size;
  const boxOf = (cell) =>
    Math.floor(rowOf(cell) / boxRows) * (size / boxColumns) + Math.floor(columnOf(cell) / boxColumns);
  const [rows, columns, boxes] = [rowOf, columnOf, boxOf].map((of) =>
    range(size).map((index) => range(size * size).filter((cell) => of(cell) === index)),
  );
  const peers = range(size * size).map((cell) =>
    [...new Set([...rows[rowOf(cell)], ...columns[columnOf(cell)], ...boxes[boxOf(cell)]])].filter(
      (it) => it !== cell,
    ),
  );
  geometries.set(size, {
    size,
    boxRows,
    boxColumns,
    rows,
    columns,
    boxes,
    boxOf,
    peers,
    all: [...rows, ...columns, ...boxes],
  });
  return geometries.get(size);
}

function excessByDigit(digits, group) {
  const counts = group.map(() => 0);
  for (const cell of group) counts[digits[cell] - 1]++;
  return counts.map((count) => Math.max(count - 1, 0));
}

export function metricsOf(grid) {
  const digits = digitsOf(grid);
  const excesses = geometryOf(grid).all.map((group) => excessByDigit(digits, group));
  const perGroup = excesses.map(sum);
  const duplicateExcess = sum(perGroup);
  const invalidGroups = perGroup.filter(Boolean).length;
  const squaredExcess = sum(excesses.flat().map((e) => e * e));
  const worstGroup = Math.max(...perGroup);
  const penalty = 100000 * duplicateExcess + 1000 * invalidGroups + 10 * squaredExcess + worstGroup;
  return {
    penalty,
    duplicateExcess,
    invalidGroups,
    validGroups: perGroup.length - invalidGroups,
    squaredExcess,
    worstGroup,
  };
}

export function objectiveOf(grid, name, encoding = 'block') {
  const { size, boxRows, boxColumns, rows, columns, boxes, boxOf, peers, all } = geometryOf(grid);
  const digits = digitsOf(grid);
  const total = (groups) => sum(groups.flatMap((group) => excessByDigit(digits, group)));
  const runsOf = (lines, run) => range(size / run).map((i) => total(lines.slice(i * run, (i + 1) * run)));
  const inBoxes = encoding === 'block' ? [] : [total(boxes)];
  const inLineWith = (cell) =>
    peers[cell].filter((other) => boxOf(other) !== boxOf(cell) && digits[other] === digits[cell]);
  const byDigit = () => all.map((group) => excessByDigit(digits, group));
  const metrics = metricsOf(grid);
  return {
    penalty: () => [metrics.penalty],
    duplicates: () => [metrics.duplicateExcess],
    'row-column': () => [total(rows), total(columns), ...inBoxes],
    'bands-stacks': () => [...runsOf(rows, boxRows), ...runsOf(columns, boxColumns), ...inBoxes],
    'block-responsibility': () => boxes.map((box) => total([box]) + box.flatMap(inLineWith).length),
    'digit-conflicts': () => byDigit().reduce((a, b) => a.map((value, i) => value + b[i])),
    'worst-total': () => [metrics.worstGroup, metrics.duplicateExcess],
    'invalid-severity': () => [metrics.invalidGroups, metrics.squaredExcess],
  }[name]();
}

export function keepsClues(puzzle, grid) {
  const [clues, digits] = [puzzle, grid].map(digitsOf);
  return clues.length === digits.length && clues.every((clue, cell) => clue === 0 || clue === digits[cell]);
}

export const isSolution = (puzzle, grid) =>
  digitsOf(grid).every((digit, _, { length }) => digit > 0 && digit * digit <= length) &&
  keepsClues(puzzle, grid) &&
  metricsOf(grid).penalty === 0;

/** For each cell, the digits that no clue rules out; none for a clue. */
export function candidatesOf(puzzle) {
  const { size, peers } = geometryOf(puzzle);
  const clues = digitsOf(puzzle);
  const digits = range(size).map((i) => i + 1);
  return clues.map((clue, cell) =>
    clue ? [] : digits.filter((digit) => peers[cell].every((peer) => clues[peer] !== digit)),
  );
}

/** The puzzle with every naked and hidden single filled. It must have a solution. */
export function afterSingles(puzzle) {
  const candidates = candidatesOf(puzzle);
  const digits = digitsOf(puzzle).map((clue, cell) =>
    candidates[cell].length === 1 ? candidates[cell][0] : clue,
  );
  for (const group of geometryOf(puzzle).all) {
    for (let digit = 1; digit <= group.length; digit++) {
      const places = group.filter((cell) => candidates[cell].includes(digit));
      if (places.length === 1) digits[places[0]] = digit;
    }
  }
  return textOf(digits) === puzzle ? puzzle : afterSingles(textOf(digits));
}

/** Up to `limit` solutions, by plain backtracking on the cell with fewest digits. */
export function solutionsOf(puzzle, limit) {
  const clues = digitsOf(puzzle);
  const choices = candidatesOf(puzzle)
    .map((digits, cell) => ({ cell, digits }))
    .filter(({ cell }) => clues[cell] === 0);
  if (choices.length === 0) return [puzzle];
  const { cell, digits } = choices.reduce((a, b) => (b.digits.length < a.digits.length ? b : a));
  const found = [];
  for (const digit of digits) {
    if (found.length < limit)
      found.push(...solutionsOf(textOf(clues.with(cell, digit)), limit - found.length));
  }
  return found;
}
