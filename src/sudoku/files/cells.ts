import { CELL } from './characters.ts';

export const EMPTY = ' ';
/** Stands in `cells` for a first field that can only be a row's label. */
export const LABEL = 'L';

/** A line that holds nothing but cells and separators. */
export interface CellLine {
  /** A character for each cell: its digit, its blank mark as typed, `EMPTY` or `LABEL`. */
  cells: string;
  /** The first field that is not empty, which may turn out to be the row's number. */
  first: string;
}

const ONE_CELL = new RegExp(`^${CELL}$`);
const ONLY_CELLS = new RegExp(`^${CELL}+$`);
const BLANK_WORD = /\b(?:none|null|nil|nan|n\/?a|undefined)\b/gi;
/** `5.0`, `5,00`, numpy's `5.` and `5.000e+00`, and Markdown's `**5**`. */
const DRESSED_DIGIT = /^(?:(\d)(?:\.0*|,0+)?(?:e\+?00?)?|\*\*(\d)\*\*)$/i;
const ROW_LABEL = /^(?:(?:row ?|r)?\d{1,7}|[a-j])[.:)]?$/i;
const LEADING_LABEL = /^[\s|"]*((?:row ?|r)?\d{1,7}|[a-j])(?:[.:)]?[\s|,;"]+|[:)])/i;
const SEPARATORS = /[\s,;|:/+!&\\'"`[\](){}]+/;

/** The cells of a line, however many there are; undefined if it holds anything else. */
export function readCells(line: string): CellLine | undefined {
  if (ONLY_CELLS.test(line)) return { cells: line, first: line[0] };
  const text = line.replace(BLANK_WORD, '.').replaceAll('[ ]', '[.]');
  const read = delimited(text) ?? boxed(text) ?? grouped(text);
  if (read?.cells.length === 81 && hasRaggedRows(text)) return undefined;
  return read ?? labelled(text);
}

/** Splits a line of CSV. Delimiters inside double quotes are text, and the quotes are dropped. */
export function splitFields(text: string, delimiter: string): string[] {
  if (!text.includes('"')) return text.split(delimiter).map((field) => field.trim());
  const fields = [''];
  text.split('"').forEach((part, i) => {
    const [head, ...rest] = i % 2 ? [part] : part.split(delimiter);
    fields[fields.length - 1] += head;
    fields.push(...rest);
  });
  return fields.map((field) => field.trim());
}

/** One cell from one field; undefined if the field is anything else. */
export function cellOf(field: string): string | undefined {
  if (ONE_CELL.test(field)) return field;
  const bare = field
    .replace(/^'(.*)'$/, '$1')
    .replace(BLANK_WORD, '.')
    .trim();
  if (bare === '') return EMPTY;
  return ONE_CELL.test(bare) ? bare : DRESSED_DIGIT.exec(bare)?.slice(1).join('');
}

/** A field for each cell, as spreadsheets and tables have. Only here can a cell be empty. */
function delimited(text: string): CellLine | undefined {
  for (const delimiter of '\t;,| ') {
    if (!text.includes(delimiter)) continue;
    let fields = delimiter === ' ' ? text.trim().split(/\s+/) : splitFields(text, delimiter);
    if (delimiter === '|' && fields.length > 10 && !fields[0] && !fields.at(-1)) fields = fields.slice(1, -1);
    if (fields.length < (delimiter === '|' || delimiter === ' ' ? 9 : 5)) continue;
    const start = fields.findIndex((field) => field !== '');
    const labelAt = fields.length < 81 ? start : -1;
    const cells = fields.map(
      (field, i) => cellOf(field) ?? (i === labelAt && ROW_LABEL.test(field) ? LABEL : ''),
    );
    if (!cells.includes('')) return { cells: cells.join(''), first: fields[start] ?? '' };
  }
  return undefined;
}

const BOX_LAYOUTS = [
  /^([1-9 ])([1-9 ])([1-9 ])$/,
  /^ ([1-9 ]) ([1-9 ]) ([1-9 ]) $/,
  /^ ([1-9 ]) {2}([1-9 ]) {2}([1-9 ]) $/,
];

/** `| 5 3   |   7   |       |`: between bars, a cell's place is known even when it is a space. */
function boxed(text: string): CellLine | undefined {
  const boxes = /^\s*\|([^|]+)\|([^|]+)\|([^|]+)\|\s*$/.exec(text)?.slice(1);
  const layout = boxes && BOX_LAYOUTS.find((it) => boxes.every((box) => it.test(box)));
  if (!layout) return undefined;
  const cells = boxes.map((box) => box.replace(layout, '$1$2$3')).join('');
  return { cells, first: cells.trim().charAt(0) };
}

/** Cells in groups of one size, between any separators. Uneven groups would let `10` pass for two cells. */
function grouped(text: string): CellLine | undefined {
  const groups = text.split(SEPARATORS).filter(Boolean);
  const cells = groups.join('');
  if (!ONLY_CELLS.test(cells) || groups.some((group) => group.length !== groups[0].length)) return undefined;
  return { cells, first: cells[0] };
}

function labelled(text: string): CellLine | undefined {
  const label = LEADING_LABEL.exec(text);
  if (!label) return undefined;
  const rest = text.slice(label[0].length);
  const cells = (boxed(text.replace(label[1], '')) ?? grouped(rest))?.cells;
  return cells?.length === 9 ? { cells: LABEL + cells, first: label[1] } : undefined;
}

/** 81 cells written as nine rows of which one is too short and another too long. */
function hasRaggedRows(text: string): boolean {
  return [/[;/\n]/, /[\]})]/].some((rowEnd) => {
    const rows = text.split(rowEnd).flatMap((row) => grouped(row)?.cells ?? []);
    return rows.length === 9 && rows.some((row) => row.length !== 9);
  });
}
