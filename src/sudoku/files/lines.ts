import { LINE_BREAK } from '../../text/decode.ts';
import { MAX_PLAIN_LINE } from './characters.ts';
import { endOfList } from './lists.ts';

const BREAK = /[\n\r\v\f\u0085\u2028\u2029]/g;
const UNCLOSED = /[[{(][^[\]{}()]*$/;
const LF = 10;
const CR = 13;

export interface Line {
  text: string;
  /** From 1, as an editor shows it. */
  number: number;
  /** Whether empty lines came just before it. */
  afterGap: boolean;
}

/** The lines that are not empty. A list of cells that runs over several lines comes as one. */
export function* linesOf(text: string): Generator<Line> {
  let number = 1;
  for (let start = 0; start < text.length; ) {
    const skipped = skipBreaks(text, start);
    start = skipped.end;
    number += skipped.breaks;
    BREAK.lastIndex = start;
    const end = BREAK.test(text) ? BREAK.lastIndex - 1 : text.length;
    const line = text.slice(start, end);
    const tail = line.slice(-MAX_PLAIN_LINE);
    const opener = tail.search(UNCLOSED);
    const listEnd = opener < 0 ? undefined : endOfList(text, end - tail.length + opener);
    const afterGap = skipped.breaks > 1;
    if (listEnd === undefined) {
      if (line) yield { text: line, number, afterGap };
      start = end;
    } else {
      const rest = text.slice(end, listEnd).split(LINE_BREAK);
      yield { text: line + rest.join('\n'), number, afterGap };
      number += rest.length - 1;
      start = listEnd;
    }
  }
}

function skipBreaks(text: string, start: number): { end: number; breaks: number } {
  let breaks = 0;
  let returns = 0;
  let end = start;
  for (; end < text.length; end++) {
    const code = text.charCodeAt(end);
    if (code === CR) returns++;
    else if ((code >= LF && code < CR) || code === 0x85 || code === 0x2028 || code === 0x2029) {
      // However many carriage returns come before a line feed, they end the same line.
      breaks++;
      returns = 0;
    } else break;
  }
  return { end, breaks: breaks + returns };
}
