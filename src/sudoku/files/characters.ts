/** No row, record or header is longer. Longer lines are only searched for lists and for runs of 81 cells. */
export const MAX_PLAIN_LINE = 4096;

/** A clue or a blank mark, as a regular expression. */
export const CELL = '[0-9.xX_*?-]';

// Arabic, Persian, Devanagari, Bengali and Thai.
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50];

const LOOKALIKES: [RegExp, string][] = [
  [/\p{Cf}/gu, ''],
  [/[│┃║┆┊╎¦]/g, '|'],
  [/[\u2500-\u257f]/g, '='],
  [/[·•∙⋅・。□☐◦○]/g, '.'],
  [/[‐–—−]/g, '-'],
  [/[“”„]/g, '"'],
  [/[‘’]/g, "'"],
  [/×/g, 'x'],
  [/[、،]/g, ','],
];

/** Replaces what word processors, box drawings and other scripts put for digits, blanks and separators. */
export function plainText(text: string): string {
  if (text.length > MAX_PLAIN_LINE || !/[\u0080-\uffff]/.test(text)) return text;
  const plain = LOOKALIKES.reduce((sofar, [from, to]) => sofar.replace(from, to), text.normalize('NFKC'));
  return plain.replace(/(?![0-9])\p{Nd}/gu, (digit) => {
    const value = ZEROS.map((zero) => digit.charCodeAt(0) - zero).find((it) => it >= 0 && it <= 9);
    return value === undefined ? digit : String(value);
  });
}

/** Cells with any blank mark → digits. */
export function zeroBlanks(cells: string): string {
  return cells.replace(/\D/g, '0');
}
