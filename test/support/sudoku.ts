import fc from 'fast-check';
import { resolveParams } from '../../src/sudoku/algorithms/parameters.ts';
import { fixtureGrid } from '../../src/sudoku/fixtures.ts';
import { parseDigits } from '../../src/sudoku/grid.ts';
import { runTrial } from '../../src/sudoku/search/trial.ts';

export const SOLVED = '934216758678395142125847369453681927791524836286739415569473281847152693312968574';
export const EMPTY = '0'.repeat(81);
export const ONE_BLANK = `0${SOLVED.slice(1)}`;

export const withBlanks = (cells) =>
  [...SOLVED].map((digit, cell) => (cells.includes(cell) ? '0' : digit)).join('');

/** Puzzles with any number of blanks, all completed by SOLVED. */
export const anyPuzzle = (minLength = 1, maxLength = 81) =>
  fc.shuffledSubarray([...Array(81).keys()], { minLength, maxLength }).map(withBlanks);

export function trial(puzzle, algorithm, { params = {}, run = 1, populationSize = 100, ...rest } = {}) {
  const defaults = { encoding: 'block', objective: 'penalty', preprocess: 'none', budget: 100_000, seed: 1 };
  const settings = {
    ...defaults,
    ...rest,
    algorithm,
    populationSize,
    params: resolveParams(algorithm, { ...defaults, ...rest, populationSize }, params),
  };
  return runTrial(parseDigits(fixtureGrid(puzzle) ?? puzzle), settings, run, () => true);
}
