import { expect, it } from 'vitest';
import { readDepths } from '../../src/web/pond/depths.ts';

it.each([
  ['2 1 3', [2, 1, 3]],
  ['2,1,3', [2, 1, 3]],
  ['2, 1,3,', [2, 1, 3]],
  ['2;1;3', [2, 1, 3]],
  ['[1,200, 900]', [1, 200, 900]],
  ['[2,\n1, 3]', [2, 1, 3]],
  ['100,200,300', [100, 200, 300]],
  ['2 1\n3 4', [2, 1, 3, 4]],
  ['2 1.000', [2, '1.000']],
])('reads %j as it stands', (text, depths) => expect(readDepths(text)).toEqual({ depths }));

it.each([
  ['3\n2 1 3', /contest case of 3 columns/],
  ['\r\n3\r\n2 1 3\r\n', /contest case/],
  ['1\n3\n2 1 3', /contest case/],
  ['2\n1\n3', /one on each line/],
])('reads %j as 2 1 3, and says how', (text, note) => {
  expect(readDepths(text)).toEqual({ depths: [2, 1, 3], note: expect.stringMatching(note) });
});

it.each([
  ['1,200 900', /"1,200" is unclear/],
  ['1,200, 900', /"1,200" is unclear/],
  ['1,200\n900', /"1,200" is unclear/],
  ['1,200', /"1,200" is unclear/],
  ['1,5 2,5', /"1,5" is unclear/],
  ['4\n2 1 3', /4 is followed by 3 columns/],
  ['2\n3\n2 1 3\n2\n1 2', /contest file/],
  [' \n', /Type the depth/],
])('does not guess at %j', (text, fault) => {
  expect(readDepths(text)).toMatchObject({ depths: [], fault: expect.stringMatching(fault) });
});
