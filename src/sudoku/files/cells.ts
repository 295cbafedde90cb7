import { SIZES } from '../shape.ts';
import { BLANK_WORD, cellOf, EMPTY, highest, isWholeGrid, LABEL } from './symbols.ts';

const RUN = /^[\w.*?-]+$/;
const ROW_LABEL = /^(?:(?:row ?|r)?\d{1,7}|[a-z])[.:)]?$/i;
const LEADING_LABEL = /^[\s|"]*((?:row ?|r)?\d{1,7}|[a-z])(?:[.:)]?[\s|,;"]+|[:)])/i;
const SEPARATORS = /[\s,;|:/+!&\\'"`[\](){}]+/;
/** A header such as `X1,X2,X3,…`. */
export const NUMBERED_NAMES = /[a-z]1\W{1,4}[a-z]{1,9}2\W{1,4}[a-z]{1,9}3/i;
const BOX_LAYOUTS = [/^(.)(.)(.)$/, /^ (.) (.) (.) $/, /^ (.) {2}(.) {2}(.) $/];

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
  if (!/[\u0080-\uffff]/.test(text)) return text;
  const plain = LOOKALIKES.reduce((sofar, [from, to]) => sofar.replace(from, to), text.normalize('NFKC'));
  return plain.replace(/(?![0-9])\p{Nd}/gu, (digit) => {
    const value = ZEROS.map((zero) => digit.charCodeAt(0) - zero).find((it) => it >= 0 && it <= 9);
    return value === undefined ? digit : String(value);
  });
}

/** The cells of a line, however many there are; undefined if it holds anything but cells, separators and a label. */
export function readCells(line: string): string | undefined {
  if (RUN.test(line)) return unlessWords(line);
  if (NUMBERED_NAMES.test(line)) return undefined;
  const text = line.replace(BLANK_WORD, '.').replaceAll('[ ]', '[.]');
  const cells = delimited(text) ?? boxed(text) ?? grouped(text);
  return cells === undefined ? labelled(text) : hasRaggedRows(text, cells) ? undefined : cells;
}

/** The fields of a line that no CSV parser has seen. */
export function fieldsOf(text: string, delimiter: string): string[] {
  if (delimiter === ' ') return text.trim().split(/\s+/);
  const shielded = text.replace(/"([^"]*)"/g, (_, inner: string) => inner.replaceAll(delimiter, '\0'));
  return shielded.split(delimiter).map((field) => field.replaceAll('\0', delimiter).trim());
}

/** Letters are cells only on a board large enough to need them, and in one case. A title fails one or the other. */
function unlessWords(cells: string): string | undefined {
  if (!/[a-wyz]/i.test(cells) || 'ABCDEFGHI'.startsWith(cells.trim().toUpperCase())) return cells;
  const side = cells.length < 75 ? cells.length : Math.sqrt(cells.length);
  const letters = cells.replace(/[^a-wyz]/gi, '');
  if (cells.length > 99 && /[0 ._*-]/.test(cells)) return cells;
  const isOneCase = !/[a-z]/.test(letters) || !/[A-Z]/.test(letters);
  return side > 9 && isOneCase && highest(letters) <= side + 9 ? cells : undefined;
}

function joined(fields: string[]): string | undefined {
  const start = fields.findIndex(Boolean);
  let cells = '';
  for (const [at, field] of fields.entries()) {
    const cell = cellOf(field) ?? (at === start && ROW_LABEL.test(field) ? LABEL : undefined);
    if (cell === undefined) return undefined;
    cells += cell;
  }
  // A first letter may be the row's label.
  return (unlessWords(cells) ?? unlessWords(cells.slice(start + 1))) === undefined ? undefined : cells;
}

/** A field for each cell, as spreadsheets and tables have. Only here can a cell be empty. */
function delimited(text: string): string | undefined {
  for (const delimiter of '\t;,| ') {
    if (!text.includes(delimiter)) continue;
    let fields = fieldsOf(text, delimiter);
    if (delimiter === '|') {
      const inner = fields.length - 2;
      if (!fields[0] && !fields.at(-1) && (inner > 8 || SIZES.includes(inner))) fields = fields.slice(1, -1);
      // Fewer bars stand between boxes.
      else if (fields.length < 9) continue;
    }
    const cells = fields.length < 4 ? undefined : joined(fields);
    if (cells !== undefined) return cells;
  }
  return undefined;
}

/** `| 5 3   |   7   |       |`: between bars, a cell's place is known even when it is a space. */
function boxed(text: string): string | undefined {
  const boxes = /^\s*\|([1-9 ]+)\|([1-9 ]+)\|([1-9 ]+)\|\s*$/.exec(text)?.slice(1);
  const layout = boxes && BOX_LAYOUTS.find((it) => boxes.every((box) => it.test(box)));
  return layout && boxes.map((box) => box.replace(layout, '$1$2$3')).join('');
}

/** Cells between any separators, singly or in groups of one size. Uneven groups would let `10` pass for two cells. */
function grouped(text: string): string | undefined {
  const groups = text.split(SEPARATORS).filter(Boolean);
  const singly = groups.length < 4 ? undefined : joined(groups);
  if (singly !== undefined && !singly.includes(LABEL)) return singly;
  const { length } = groups[0] ?? '';
  const areGrids = length > 9 && groups.length > 1 && groups.length !== length;
  const cells = groups.join('');
  if (areGrids || !RUN.test(cells) || groups.some((group) => group.length !== length)) return singly;
  return unlessWords(cells);
}

function labelled(text: string): string | undefined {
  const label = LEADING_LABEL.exec(text);
  const cells = label && (boxed(text.replace(label[1], '')) ?? grouped(text.slice(label[0].length)));
  return cells && SIZES.includes(cells.length) && !cells.includes(LABEL) ? LABEL + cells : undefined;
}

/** A whole grid written as rows of which one is too short and another too long. */
function hasRaggedRows(text: string, cells: string): boolean {
  if (!isWholeGrid(cells.length) || cells.includes(EMPTY)) return false;
  const size = Math.sqrt(cells.length);
  return [/[;/\n]/, /[\]})]/].some((rowEnd) => {
    const rows = rowEnd.test(text) ? text.split(rowEnd).flatMap((row) => grouped(row) ?? []) : [];
    return rows.length === size && rows.some((row) => row.length !== size);
  });
}
