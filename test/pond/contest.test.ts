import { expect, it } from 'vitest';
import { readContest, solveContest } from '../../src/pond/contest.ts';

const CLEAN = '2\n3\n2 1 3\n2\n1 2\n';
const repeated = (cases, text) => `${cases}\n${text.repeat(cases)}`;
const flat = (columns) => `1\n${columns}\n${'1 '.repeat(columns)}`;

it.each([
  ['clean', CLEAN],
  ['no final newline', CLEAN.trimEnd()],
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['CR', CLEAN.replaceAll('\n', '\r')],
  ['blank lines', `\n${CLEAN.replaceAll('\n', '\n \n\n')}`],
  ['stray spaces and tabs', CLEAN.replaceAll(' ', ' \t ').replaceAll('\n', '\t\n  ')],
  ['spaces from a web page', CLEAN.replaceAll(' ', '\u00a0\u200b')],
  ['Ctrl-Z', `${CLEAN}\u001a`],
  ['signs and zeros', '02\n3\n+2 01 3\n2\n1 2\n'],
])('reads a file: %s', (_, input) => {
  expect(solveContest(input)).toBe('Case #1: 444444449\nCase #2: 2\n');
});

it.each([
  [' \n', 'The file is empty'],
  ['2 1 3', 'Line 1: expected the number of cases alone on its line, not "2 1 3"'],
  ['0\n', 'Line 1: the number of cases must be a whole number from 1 to 2,000, not "0"'],
  ['2\n1\n5\n', 'Case #2 is missing: the file ends at line 3, but line 1 announces 2 cases'],
  ['1\n1\n5\n\n1\n5', 'Line 5: the file goes on after case #1, but line 1 announces 1 case'],
  ['1\n3\n', 'Case #1, line 2: the file ends before the depths'],
  ['1\n2 1 3\n', 'Case #1, line 2: expected the number of columns alone'],
  // As one stream of numbers, this would be two good cases.
  ['2\n3\n1 2\n2\n1 2\n', 'Case #1, line 3: found 2 depths, but line 2 announces 3 columns'],
  ['1\r\n\r\n2\r\n1 2 3', 'Case #1, line 4: found 3 depths, but line 3 announces 2 columns'],
  ...['0', '-4', '2.5', '1e3', '0x10', '1,000', 'x', '9007199254740992'].map((word) => [
    `2\n1\n1\n2\n3 ${word}\n`,
    `Case #2, line 5: depth 2 must be a whole number from 1 to 9,007,199,254,740,991, not "${word}"`,
  ]),
])('refuses %j', (input, message) => {
  expect(() => solveContest(input)).toThrow(message);
});

it.each([
  ['cases', repeated(2000, '1\n1\n'), repeated(2001, '1\n1\n'), 'from 1 to 2,000, not "2001"'],
  ['columns', flat(10_000), flat(10_001), 'from 1 to 10,000, not "10001"'],
  ['capacity', '1\n2\n1 20001', '1\n2\n1 20002', 'Case #1, line 3: the pond has a total capacity of 20,001'],
  [
    'total cost',
    repeated(5, '2\n1 20001\n'),
    `6\n${'2\n1 20001\n'.repeat(5)}2\n1 2`,
    'Case #6, line 13: the squares of the capacities so far add up to 2,000,000,001',
  ],
])('limits the %s', (_, within, beyond, message) => {
  expect(readContest(within)).toHaveLength(Number.parseInt(within, 10));
  expect(() => readContest(beyond)).toThrow(message);
});
