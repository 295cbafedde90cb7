import { expect, it } from 'vitest';
import { duration, percent, typedNumber } from '../../src/web/format.ts';
import { faultInWords } from '../../src/web/ui/fault-words.ts';

it.each([
  ['', undefined],
  [' 12 ', 12],
  ['100,000', 100_000],
  ['1 000 000', 1e6],
  ['1e5', 100_000],
  ['.5', 0.5],
  ['100.000', '100.000'],
  ['1.000.000', '1.000.000'],
  ['1,200 900', '1,200 900'],
  ['0.500', 0.5],
  ['1.125', 1.125],
  ['1\u202f000', 1000],
  ['0,500', '0,500'],
  ['1,5', '1,5'],
  ['0x10', '0x10'],
  ['1e999', '1e999'],
])('sends the typed %j as %j', (typed, sent) => expect(typedNumber(typed)).toBe(sent));

it.each([
  [0, '0%'],
  [0.0001, '<0.1%'],
  [0.004, '0.4%'],
  [2 / 3, '67%'],
  [0.996, '99.6%'],
  [0.9999, '>99.9%'],
  [1, '100%'],
])('writes the share %d as %s', (share, text) => expect(percent(share)).toBe(text));

it.each([
  [0.42, '0.4 ms'],
  [999.7, '1.0 s'],
  [59_700, '1 min 0 s'],
  [3_725_000, '1 h 2 min'],
])('writes %d ms as %s', (ms, text) => expect(duration(ms)).toBe(text));

it.each([
  ['durationSeconds', 'durationSeconds must be at least 1, not 0', 'Seconds must be at least 1, not 0.'],
  ['puzzles[0]', 'puzzles[0] has 80 cells.', 'Puzzle 1 has 80 cells.'],
  ['names[0][5]', 'names[0][5], "catDog[1]", is unknown.', 'Name 1, entry 6, "catDog[1]", is unknown.'],
  ['a', 'algorithms[1].params.learningRate is wrong', 'Learning rate of algorithm 2 is wrong.'],
  ['runs', 'runs cannot fit in durationSeconds', 'Runs cannot fit in seconds.'],
  [
    'budget',
    'budget must be a number, not "100.000"',
    'Budget is unclear: "100.000" could mean 100 or 100,000. Write one of those.',
  ],
])('words a fault at %s as the form would', (path, message, worded) => {
  expect(faultInWords({ path, message }, (name) => ({ durationSeconds: 'Seconds' })[name])).toBe(worded);
});
