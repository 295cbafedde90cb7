// Each format of text has its parser. The choice is made once, from the start of the file.
import { pipeline } from 'node:stream';
import { JSONParser, TokenType } from '@streamparser/json';
import { CsvError, parse } from 'csv-parse';
import { Parser } from 'htmlparser2';
import { grouped } from '../../text/wording.ts';
import { plainText } from './cells.ts';
import { Misread, type Sink } from './found.ts';
import { MAX_GRID_TEXT } from './limits.ts';
import { Table } from './table.ts';
import { TextReader } from './text.ts';
import { Tree } from './tree.ts';

type Pieces = AsyncIterable<string>;

const LEADING_COMMENTS = /^(?:[ \t]*(?:(?:# |\/\/|%).*)?\n){0,1000}/;
/** A field that opens its quotes and leaves them open at the end of the line. */
const QUOTED_BREAK = /(?:^|([,;\t]))"[^"\n]*\n[^"]*"(?:([,;\t])|$)/m;
const JSON_OPTIONS = { paths: [], keepStack: false, separator: '' };

export async function readText(text: AsyncGenerator<string>, sink: Sink): Promise<void> {
  const head: string = (await text.next()).value ?? '';
  const comments = LEADING_COMMENTS.exec(head)?.[0] ?? '';
  const start = head.slice(comments.length);
  const from = async function* (first: string): Pieces {
    yield first;
    yield* text;
  };
  const document = (): Pieces => from(comments.replace(/.+/g, '') + start);
  if (/^\s*<[?!a-z]/i.test(start)) return readXml(document(), sink);
  if (startsAsJson(start)) return readJson(document(), sink);
  const delimiter = csvDelimiter(head);
  if (delimiter) return readCsv(from(head), delimiter, sink);
  const reader = new TextReader(sink);
  for await (const piece of from(head)) reader.lines.write(piece);
  reader.end();
}

/** Python's lists and `[Puzzle]` start with a bracket too. */
function startsAsJson(start: string): boolean {
  const parser = new JSONParser(JSON_OPTIONS);
  let isJson = /^\s*[[{]/.test(start) && !/[\]}]\s+\d+$/.test(start.slice(-200));
  let depth = 0;
  parser.onToken = ({ token }): void => {
    if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) depth++;
    else if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) depth--;
    else if (depth === 0) isJson = false;
  };
  parser.onValue = (): void => {};
  parser.onError = (): void => {
    isJson = false;
  };
  if (isJson) parser.write(start);
  return isJson;
}

/** Text needs a CSV parser if it has a header or a field of several lines. */
function csvDelimiter(head: string): string | undefined {
  for (const line of head.split('\n', 20)) {
    const table = /^(?:# |\/\/|%)/.test(line) ? undefined : Table.fromHeader(plainText(line));
    // `Sudoku, volume 2` is a title.
    if (table && ',;\t'.includes(table.delimiter) && (table.isCertain || !line.includes(', ')))
      return table.delimiter;
  }
  const quoted = QUOTED_BREAK.exec(head);
  return quoted ? (quoted[1] ?? quoted[2] ?? ',') : undefined;
}

async function readCsv(pieces: Pieces, delimiter: string, sink: Sink): Promise<void> {
  const reader = new TextReader(sink);
  let line = 1;
  const parser = parse({
    delimiter,
    record_delimiter: '\n',
    relax_quotes: true,
    relax_column_count: true,
    max_record_size: 3 * MAX_GRID_TEXT,
  });
  try {
    for await (const values of pipeline(pieces, parser, () => {}) as AsyncIterable<string[]>) {
      reader.readValues(values, delimiter, line++);
      for (const value of values) if (value.includes('\n')) line += value.split('\n').length - 1;
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new Misread(
      Math.min(line, Number(error.lines)),
      `or one after it is not valid CSV: ${error.message.split(':')[0].toLowerCase()}`,
    );
  }
  reader.end();
}

/** Feeds a parser a line at a time, so that its events have a line, and stops a value that never ends. */
async function feed(
  pieces: Pieces,
  place: { line: number; unread: number },
  write: (text: string) => void,
): Promise<void> {
  for await (const piece of pieces) {
    for (let at = 0; at < piece.length; ) {
      const end = piece.indexOf('\n', at) + 1 || piece.length;
      write(piece.slice(at, end));
      if (piece[end - 1] === '\n') place.line++;
      place.unread += end - at;
      at = end;
    }
    if (place.unread > 10 * MAX_GRID_TEXT) {
      throw new Misread(place.line, `has a value of over ${grouped(10 * MAX_GRID_TEXT)} characters`);
    }
  }
}

async function readJson(pieces: Pieces, sink: Sink): Promise<void> {
  const tree = new Tree(sink);
  const place = { line: 1, unread: 0 };
  const parser = new JSONParser(JSON_OPTIONS);
  const inObject = [false];
  let key: string | undefined;
  const take = (token: TokenType, value: unknown): void => {
    place.unread = 0;
    if (token === TokenType.COMMA || token === TokenType.COLON || token === TokenType.SEPARATOR) return;
    if (token === TokenType.STRING && inObject.at(-1) && key === undefined) {
      key = value as string;
      return;
    }
    if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) {
      inObject.push(token === TokenType.LEFT_BRACE);
      tree.open(key ?? '', place.line);
    } else if (inObject.length === 1)
      throw new Misread(place.line, 'goes on with text after the JSON before it');
    else if (token !== TokenType.RIGHT_BRACE && token !== TokenType.RIGHT_BRACKET) {
      tree.leaf(
        key ?? '',
        typeof value === 'boolean' ? String(value) : (value as string | number | null),
        place.line,
      );
    } else {
      inObject.pop();
      tree.close(place.line);
    }
    key = undefined;
  };
  // The parser would report whatever a handler throws as its own error.
  const tokens: { token: TokenType; value: unknown }[] = [];
  parser.onToken = (token): void => void tokens.push(token);
  parser.onValue = (): void => {};
  parser.onError = (error): void => {
    throw new Misread(
      place.line,
      `is not valid JSON: ${error.message?.replace(/ (?:at|in state) .*/s, '').slice(0, 80) ?? 'it ends early'}`,
    );
  };
  const write = (text: string): void => {
    parser.write(text);
    for (const { token, value } of tokens.splice(0)) take(token, value);
  };
  await feed(pieces, place, write);
  // This ends a last number.
  write(' ');
  if (inObject.length > 1) throw new Misread(place.line, 'ends the file in the middle of its JSON');
  tree.end();
}

async function readXml(pieces: Pieces, sink: Sink): Promise<void> {
  const tree = new Tree(sink);
  const place = { line: 1, unread: 0 };
  /** An element is a plain value until it shows an attribute or a child. */
  let plain: string | undefined;
  const names = [''];
  let text = '';
  let textLine = 1;
  const leaf = (name: string, value: string, line: number): void =>
    tree.leaf(name, openSudokuClues(value), line);
  const beforeTag = (): void => {
    if (plain !== undefined) tree.open(plain, place.line);
    if (text.trim()) leaf(names.at(-1) as string, text, textLine);
    [plain, text, textLine, place.unread] = [undefined, '', place.line, 0];
  };
  const parser = new Parser(
    {
      onopentag(name, attributes): void {
        if (/^cell$/i.test(name) && names.length === 2) {
          throw new Misread(
            place.line,
            'starts XML with an element for each cell, which cannot be read; save the clues as a plain grid',
          );
        }
        beforeTag();
        names.push(name);
        if (Object.keys(attributes).length === 0) plain = name;
        else tree.open(name, place.line);
        for (const [key, value] of Object.entries(attributes)) {
          // The parser forgives a lost quote, which would cost a puzzle.
          if (!/^[\p{L}_][^"'<]*$/u.test(key) || /<\w+ \w+=/.test(value))
            throw new Misread(place.line, 'is not well-formed XML: a quote is out of place');
          leaf(key, value, place.line);
        }
      },
      ontext(more): void {
        text += more;
      },
      onclosetag(name): void {
        const wasPlain = plain !== undefined;
        if (wasPlain) {
          leaf(name, text, textLine);
          [plain, text] = [undefined, ''];
        }
        beforeTag();
        if (!wasPlain) tree.close(place.line);
        names.pop();
      },
    },
    { xmlMode: true },
  );
  await feed(pieces, place, (piece) => parser.write(piece));
  if (names.length > 1 && !/^html$/i.test(names[1]))
    throw new Misread(place.line, `ends the file before </${names[1].slice(0, 40)}>`);
  parser.end();
  beforeTag();
  tree.end();
}

/** The OpenSudoku app saves each cell as `value|notes|editable|`, with a second field of notes from version 4. */
function openSudokuClues(value: string): string {
  const [, version, data] = /^version: (\d)\s+(\d\|.*)/s.exec(value) ?? [];
  if (!data) return value;
  const cell = new RegExp(String.raw`(\d)\|(?:[^|]*\|){${version < '4' ? 1 : 2}}([01])\|`, 'g');
  return data.trim().replace(cell, (_, digit: string, editable: string) => (editable === '1' ? '0' : digit));
}
