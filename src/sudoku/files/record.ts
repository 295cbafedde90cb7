import { describeClash, type Grid } from '../grid.ts';
import { type Found, Misread, type Role, type Sink } from './found.ts';

/** What one column, key or element of a record holds. */
export interface Field {
  role?: Role;
  grids: Found[];
  fault?: Misread;
  /** Whether the fault is in something as long as a grid, and not in a date or a list of other things. */
  isGridLike?: boolean;
}

export const isFull = (grid: Grid): boolean => !grid.includes(0);

export function keepsClues(grid: Grid, puzzle: Grid): boolean {
  return grid.length === puzzle.length && puzzle.every((clue, cell) => clue === 0 || clue === grid[cell]);
}

/** Hands on a record's puzzles, and then its solutions. `ratings` has one for all the puzzles, or one for each. */
export function addRecord(sink: Sink, fields: Field[], ratings: (number | null)[] = [], id?: string): void {
  const named = fields.find(({ role, grids }) => role === 'puzzle' && grids.length > 0)?.grids[0];
  const hasPuzzle = fields.some(({ role, grids }) => grids.length > 0 && (role ?? 'puzzle') === 'puzzle');
  let puzzles: Found[] = [];
  const solutions: Found[] = [];
  for (const { role, grids, fault, isGridLike } of fields) {
    if (fault && (role === 'puzzle' ? isGridLike || !hasPuzzle : !role && isGridLike && !named)) throw fault;
    for (const found of grids) {
      if (role === 'solution' || found.role === 'paired') solutions.push(found);
      else if (role === 'progress' ? hasPuzzle : !role && named && isOtherData(found.cells, named.cells))
        continue;
      else {
        if (role === 'progress' || (role && grids.length === 1)) found.role = role;
        puzzles.push(found);
      }
    }
  }
  if (puzzles.length > 1 && puzzles.length < 5 && fields.every(({ grids }) => grids.length < 2)) {
    // Whatever its name, a grid that only adds to another of its record is a state of that one.
    const all = puzzles;
    puzzles = all.filter(
      ({ cells }) => !all.some((it) => keepsClues(cells, it.cells) && !keepsClues(it.cells, cells)),
    );
    solutions.push(...all.filter((it) => !puzzles.includes(it) && isFull(it.cells)));
  }
  if (puzzles.length > 0 && ratings.length > 1 && ratings.length !== puzzles.length) {
    throw new Misread(
      puzzles[0].line,
      'starts a list of puzzles that cannot be matched with its list of ratings; write a record for each puzzle',
    );
  }
  for (const [i, found] of puzzles.entries()) {
    found.id = id ?? found.id;
    found.rating = ratings[ratings.length > 1 ? i : 0] ?? found.rating;
    sink.add(found);
  }
  for (const { cells, line } of solutions)
    sink.add({ cells, line, role: puzzles.length > 0 ? 'paired' : 'solution' });
}

/** A mask, a map of regions, or a list of something else that happens to have a grid's length. */
function isOtherData(grid: Grid, puzzle: Grid): boolean {
  return grid.length !== puzzle.length || !grid.some(Boolean) || describeClash(grid) !== undefined;
}
