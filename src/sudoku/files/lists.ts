import { type CellLine, readCells } from './cells.ts';
import { MAX_PLAIN_LINE, plainText } from './characters.ts';

const INNERMOST = `[[{(]([^[\\]{}()]{8,${MAX_PLAIN_LINE}})[\\]})]`;
const LISTS = new RegExp(INNERMOST, 'g');
const LIST_HERE = new RegExp(INNERMOST, 'y');

/** A list of cells in a line of code or JSON, at `start … end−1` with its brackets. */
export interface List extends CellLine {
  start: number;
  end: number;
}

export function* listsIn(line: string): Generator<List> {
  for (const { 0: whole, 1: content, index } of line.matchAll(LISTS)) {
    const list = listCells(content);
    if (list) yield { ...list, start: index, end: index + whole.length };
  }
}

/** Where the list of cells that opens at `start` ends, if it is one. */
export function endOfList(text: string, start: number): number | undefined {
  LIST_HERE.lastIndex = start;
  const match = LIST_HERE.exec(text);
  return match && listCells(match[1]) ? start + match[0].length : undefined;
}

function listCells(content: string): CellLine | undefined {
  const list = readCells(
    plainText(content).replace(/,\s*$/, (comma) => (/,\s*,/.test(content) ? comma : '')),
  );
  if (!list) return undefined;
  const { length } = list.cells;
  // A list of the wrong length is kept, to be refused, unless it may be a date or several whole grids.
  return length === 9 || length === 81 || (length < 100 && content.split(',').length > 4) ? list : undefined;
}
