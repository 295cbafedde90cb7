import { ONE_BLANK } from './sudoku.ts';

export const SETS = '/sudoku/puzzle-sets';

export const upload = (lab, count) =>
  lab.call('post', SETS).type('text/plain').send(`${ONE_BLANK}\n`.repeat(count));
