import { GROUPS, type Grid } from './grid.ts';

/** A blank maps to 0, which spoils any product. */
const PRIME_OF_DIGIT = [0, 2, 3, 5, 7, 11, 13, 17, 19, 23];
export const VALID_PRODUCT = 223_092_870;

/** The prime product of each row, then each column, then each box. */
export function primeProducts(grid: Grid): number[] {
  const products: number[] = [];
  for (let start = 0; start < GROUPS.length; start += 9) {
    let product = 1;
    for (let i = start; i < start + 9; i++) product *= PRIME_OF_DIGIT[grid[GROUPS[i]]];
    products.push(product);
  }
  return products;
}

/** Whether `grid` solves `puzzle`. It shares no arithmetic with the search, whose claims it checks. */
export function certifies(puzzle: Grid, grid: Grid): boolean {
  return (
    puzzle.every((clue, cell) => clue === 0 || clue === grid[cell]) &&
    primeProducts(grid).every((product) => product === VALID_PRODUCT)
  );
}
