import { grouped } from '../../text/wording.ts';
import { plainText, readCells } from './cells.ts';
import { Misread } from './found.ts';
import { MAX_GRID_TEXT } from './limits.ts';
import { isWholeGrid } from './symbols.ts';

/** A spreadsheet's `#REF!,` or `#N/A,` is a broken cell, not a comment. */
const MARK = String.raw`#(?!(?:[A-Z/0]+[!?]|N/A)(?:[,;\t"]|$))|//|/\*|<!--`;
const COMMENT = new RegExp(`^[\\s"]*(?:${MARK}|%)`);
/** `#12 530070000…` is a numbered puzzle, and `##3#2#6##…` one with an unknown blank mark. */
const NOT_A_COMMENT = /^\s*#(?: ?\d{1,7}[\s:.,;)]+[\d.]{25}|(?=#*[1-9])[#1-9]{70})/;
const TRAILING_COMMENT = new RegExp(`[\\s,;](?:${MARK})`);
const UNCLOSED = /[[{(]([^[\]{}()]*)$/;
/** Where a line of many grids can be cut without harm. */
const AFTER_GRID = /^.*(?:[\]})]|[\w.]{81}["']?)[,;\s]/s;

export function isComment(line: string): boolean {
  const start = line.slice(0, 200);
  return COMMENT.test(start) && !NOT_A_COMMENT.test(start);
}

export function withoutComment(text: string): string {
  const start = text.search(TRAILING_COMMENT);
  if (start < 0) return text;
  // In `Puzzle #3 (hard): 5300…` the mark is part of a name.
  if (/[\d.]{25}/.test(text.slice(start)) && !/(?:[\d.]\W{0,3}){25}/.test(text.slice(0, start))) return text;
  return text.slice(0, /\s/.test(text[start]) ? start : start + 1);
}

/** The cells of a list in code. One of the wrong length is kept, to be refused, unless it may be a date or a shape. */
export function listCells(content: string): string | undefined {
  const cells = readCells(
    plainText(content).replace(/,\s{0,99}$/, (comma) => (/,\s*,/.test(content) ? comma : '')),
  );
  if (cells === undefined || cells.length === 9 || isWholeGrid(cells.length)) return cells;
  return cells.length < 100 && content.trim().split(/[\s,]+/).length > 3 ? cells : undefined;
}

/** Cuts text into lines. A list of cells that runs over several comes as one, and a very long line as several. */
export class Lines {
  private readonly take: (text: string, line: number) => void;
  private line: number;
  private partial = '';
  private list: string[] = [];
  private listLength = 0;

  constructor(take: (text: string, line: number) => void, firstLine: number) {
    this.take = take;
    this.line = firstLine;
  }

  write(piece: string): void {
    const lines = (this.partial + piece).split('\n');
    this.partial = lines.pop() as string;
    for (const text of lines) {
      this.add(text);
      this.line++;
    }
    if (this.partial.length <= MAX_GRID_TEXT) return;
    const head = isComment(this.partial) ? this.partial : AFTER_GRID.exec(this.partial)?.[0];
    if (!head)
      throw new Misread(
        this.line,
        `has over ${grouped(MAX_GRID_TEXT)} characters without a break; put each grid on a line of its own (with curl, use --data-binary)`,
      );
    this.release();
    if (!isComment(head)) this.take(head, this.line);
    this.partial = isComment(head) ? '# ' : this.partial.slice(head.length);
  }

  end(): void {
    this.write('\n');
    this.release();
  }

  private add(text: string): void {
    const { list } = this;
    const bracket = text.search(/[[\]{}()]/);
    if (list.length > 0 && bracket >= 0) {
      const content = `${UNCLOSED.exec(list[0])?.[1]}\n${list.slice(1).join('\n')}\n${text.slice(0, bracket)}`;
      if (/[\]})]/.test(text[bracket]) && listCells(content)) {
        const first = this.line - list.length;
        this.take([...list.splice(0), text].join('\n'), first);
        this.listLength = 0;
        return;
      }
    }
    if (bracket >= 0 || this.listLength > MAX_GRID_TEXT) this.release();
    if (bracket >= 0 ? !UNCLOSED.test(text) || isComment(text) : this.list.length === 0)
      this.take(text, this.line);
    else {
      this.list.push(text);
      this.listLength += text.length + 1;
    }
  }

  private release(): void {
    const list = this.list.splice(0);
    this.listLength = 0;
    for (const [i, text] of list.entries()) this.take(text, this.line - list.length + i);
  }
}
