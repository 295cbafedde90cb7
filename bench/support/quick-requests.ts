import assert from 'node:assert/strict';
import { call } from './service.ts';

/** One light request of each kind, with its answer checked. */
export const QUICK_REQUESTS: Record<string, (url: string) => Promise<void>> = {
  '/pond/expectation': async (url) => {
    const depths = [11, 13, 14, 10, 15, 12, 16, 6, 9, 7, 5, 3, 1, 2, 4, 8];
    assert.equal(
      (await call<{ residue: number }>(`${url}/pond/expectation`, { depths })).residue,
      408_686_793,
    );
  },
  '/cards/random': async (url) => {
    assert.equal((await call<{ items: unknown[] }>(`${url}/cards/random?n=3&k=3`)).items.length, 10);
  },
  '/sudoku/solve': async (url) => {
    assert.equal(
      (await call<{ solutions: string }>(`${url}/sudoku/solve`, { puzzle: 'sato-106' })).solutions,
      'one',
    );
  },
  '/sudoku/experiments': async (url) => {
    assert.ok(Array.isArray((await call<{ items: unknown }>(`${url}/sudoku/experiments?limit=5`)).items));
  },
};
