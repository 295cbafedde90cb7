import type { Evaluation, Solution } from '../../src/contracts/sudoku.ts';
import { Refusal } from '../../src/refusal.ts';
import { primeProducts, VALID_PRODUCT } from '../../src/sudoku/certificate.ts';
import type { PreprocessName } from '../../src/sudoku/encoding.ts';
import { COLUMN_OF, formatGrid, parseDigits, ROW_OF } from '../../src/sudoku/grid.ts';
import { measure } from '../../src/sudoku/metrics.ts';
import { objectivesOf } from '../../src/sudoku/search/grid-objectives.ts';
import { solve as solveExactly } from '../../src/sudoku/solver.ts';
import type { StudyPuzzle } from '../../src/sudoku/study/design.ts';
import { type PuzzleInput, readPuzzle, refuseClash, vetPuzzles } from '../../src/sudoku/study/vetting.ts';

export function evaluate(input: PuzzleInput): Evaluation {
  const grid = parseDigits(readPuzzle(input, 'grid'));
  const blank = grid.indexOf(0);
  if (blank >= 0) {
    throw new Refusal(
      'malformed',
      `grid must be full, but r${ROW_OF[blank] + 1}c${COLUMN_OF[blank] + 1} is blank`,
      'grid',
    );
  }
  const products = primeProducts(grid);
  return {
    solved: products.every((product) => product === VALID_PRODUCT),
    metrics: measure(grid),
    objectives: objectivesOf(grid),
    primeProducts: { rows: products.slice(0, 9), columns: products.slice(9, 18), boxes: products.slice(18) },
  };
}

export function solve(input: PuzzleInput): Solution {
  const puzzle = readPuzzle(input, 'puzzle');
  const grid = parseDigits(puzzle);
  refuseClash(grid, 'puzzle', 'puzzle');
  const { count, solution } = solveExactly(grid);
  return { puzzle, solutions: count, solution: solution && formatGrid(solution) };
}

export function vet(task: {
  given: PuzzleInput[];
  fromSet: StudyPuzzle[];
  preprocess: PreprocessName;
}): ReturnType<typeof vetPuzzles> {
  return vetPuzzles(task.given, task.fromSet, task.preprocess);
}
