import { expect, it } from 'vitest';
import { COLOURS } from '../../src/cards/palette.ts';
import { attributeNames } from '../../src/cards/themes.ts';
import { closestPair, VISIONS } from '../oracles/card-colours.ts';
import { sizes, text } from './support.ts';

it('gives every attribute a short label of its own', () => {
  for (const look of [...sizes(6), text(9, 1), text(10, 1), text(1, 30), text(30, 30)]) {
    const labels = attributeNames(look).flat();
    expect(new Set(labels).size).toBe(look.k * (look.n * look.k + 1));
    expect(labels.filter((label) => !/^\S{1,5}$/.test(label))).toEqual([]);
  }
});

it('has shapes for up to 3 categories and 10 items', () => {
  const shapes = (n, k) => attributeNames({ n, k, theme: 'shapes' });
  expect(new Set(shapes(3, 3).flat()).size).toBe(30);
  expect(shapes(9, 1)[0]).toHaveLength(10);
  expect(() => shapes(10, 1)).toThrow('needs 1 and 11');
  expect(() => shapes(1, 4)).toThrow('needs 4 and 5');
});

it.each([
  [[['a', 'b', 'c']], /has 1 list, but .* needs 2 lists of 3 names, 6 in all/],
  [
    [
      ['a', 'b', 'c'],
      ['d', 'e'],
    ],
    /names\[1\] has 2 names, but .* of 3 names/,
  ],
  [
    [
      ['a', 'b', '\u00e9'],
      ['d', 'e\u0301', 'f'],
    ],
    /names\[1\]\[1\] repeats .* from names\[0\]\[2\]/,
  ],
])('refuses the names %j', (names, fault) => {
  expect(() => attributeNames({ ...text(1, 2), names })).toThrow(fault);
});

it.each(Object.entries(VISIONS))(
  "keeps its ten colours further apart than Okabe and Ito's eight under %s",
  (_, vision) => {
    const okabeIto = ['#000000', '#e69f00', '#56b4e9', '#009e73', '#f0e442', '#0072b2', '#d55e00', '#cc79a7'];
    const palette = Object.values(COLOURS).map(({ fill }) => fill);
    expect(closestPair(palette, vision)).toBeGreaterThan(closestPair(okabeIto, vision));
  },
);
