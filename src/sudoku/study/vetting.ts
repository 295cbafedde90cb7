import { Refusal } from '../../refusal.ts';
import { grouped, quoted } from '../../text/wording.ts';
import { encode, type PreprocessName } from '../encoding.ts';
import { readGrid } from '../files/read-grid.ts';
import { FIXTURES, fixtureGrid } from '../fixtures.ts';
import { describeClash, type Grid, parseDigits } from '../grid.ts';
import { solve } from '../solver.ts';
import type { StudyPuzzle } from './design.ts';

/** A fixture id, a grid as text, or a 9×9 array. */
export type PuzzleInput = string | (number | null)[][];

/** The 81 digits of a puzzle given in the field `path`. */
export function readPuzzle(input: PuzzleInput, path: string): string {
  if (typeof input !== 'string') return readGrid(input, path);
  const fixture = fixtureGrid(input);
  if (fixture) return fixture;
  if (!/^[a-wyz][\w -]{0,40}$/i.test(input)) return readGrid(input, path);
  const known = FIXTURES.map(({ id }) => id).join(', ');
  throw new Refusal(
    'malformed',
    `${path} is ${quoted(input)}, which is neither a grid nor a fixture (${known})`,
    path,
  );
}

export function refuseClash(grid: Grid, subject: string, path: string): void {
  const clash = describeClash(grid);
  if (clash) throw new Refusal('impossible', `${subject} has clashing clues: ${clash}`, path);
}

/** Reads an experiment's puzzles and refuses any that no search could solve. Grids given directly are named by place. */
export function vetPuzzles(
  given: PuzzleInput[],
  fromSet: StudyPuzzle[],
  preprocess: PreprocessName,
): { puzzles: StudyPuzzle[]; warnings: string[] } {
  const direct = given.map((input, i) => ({
    id: typeof input === 'string' && fixtureGrid(input) ? input : `puzzle-${i + 1}`,
    puzzle: readPuzzle(input, `puzzles[${i}]`),
    rating: null,
  }));
  const puzzles = [...direct, ...fromSet];
  const seen = new Set<string>();
  const [ambiguous, filled, repeated]: string[][] = [[], [], []];
  puzzles.forEach(({ id, puzzle }, i) => {
    const path = i < given.length ? `puzzles[${i}]` : 'puzzleSet';
    const subject = i < given.length ? path : `puzzle ${id} of the set`;
    const grid = parseDigits(puzzle);
    refuseClash(grid, subject, path);
    const { count } = solve(grid);
    if (count === 'none') throw new Refusal('impossible', `${subject} has no solution`, path);
    if (count === 'many') ambiguous.push(id);
    if (encode(grid, 'block', preprocess).size === 0) filled.push(id);
    if (seen.has(puzzle)) repeated.push(id);
    seen.add(puzzle);
  });
  const warnings = [
    ...warning('Several solutions, any of which counts', ambiguous),
    ...warning('No blank left to search, so solved at 0 evaluations', filled),
    ...warning('The same grid as an earlier puzzle, so its trials are repeats and no new evidence', repeated),
  ];
  return { puzzles, warnings };
}

function warning(text: string, all: string[]): string[] {
  const ids = [...new Set(all)];
  const more = ids.length > 10 ? ` and ${grouped(ids.length - 10)} more` : '';
  return ids.length > 0 ? [`${text}: ${ids.slice(0, 10).join(', ')}${more}.`] : [];
}
