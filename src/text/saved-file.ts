import { isUtf8 } from 'node:buffer';
import { pipeline } from 'node:stream';
import { text } from 'node:stream/consumers';
import { createGunzip } from 'node:zlib';
import { analyse } from 'chardet';
import iconv from 'iconv-lite';
import { Refusal } from '../refusal.ts';
import { grouped } from './wording.ts';

export type Bytes = Uint8Array | AsyncIterable<Uint8Array>;

/** A file that is read once, a piece at a time. Its `head` can be looked at first. */
export interface OpenFile {
  /** A character for each byte. */
  head: string;
  pieces: AsyncIterable<Uint8Array>;
}

const PIECE_BYTES = 64 * 1024;
const LINE_BREAK = /\r+\n?|[\v\f\u0085\u2028\u2029]/g;

/** The content of a file that may be gzipped. `count` is told the size of each piece. */
export async function openFile(bytes: Bytes, count: (bytes: number) => void): Promise<OpenFile> {
  const file = await peek(bytes instanceof Uint8Array ? slicesOf(bytes) : bytes);
  return peek(counting(file.head.startsWith('\x1f\x8b') ? gunzip(file.pieces) : file.pieces, count));
}

/** A `count` that refuses to go past `limit`. */
export function unpackedLimit(limit: number, what = 'file'): (bytes: number) => void {
  let total = 0;
  return (bytes) => {
    total += bytes;
    if (total <= limit) return;
    throw new Refusal(
      'too-large',
      `Unpacked, the ${what} is larger than the limit of ${grouped(limit)} bytes.`,
    );
  };
}

/** Of chardet's guesses only Unicode is taken: it calls valid UTF-8 Latin-1, and a grid's lone `·` Japanese. */
function encodingOf(bytes: Uint8Array): iconv.Encoding {
  if (isUtf8(bytes)) return 'utf8';
  const guess = analyse(bytes.subarray(0, PIECE_BYTES)).find(({ name }) => name.startsWith('UTF'));
  return (guess?.name ?? 'windows-1252') as iconv.Encoding;
}

/** The text in pieces, with `\n` for every kind of line break, and without NULs, which mean nothing in any file here. */
export async function* textOf({ head, pieces }: OpenFile): AsyncGenerator<string> {
  const decoder = iconv.getDecoder(encodingOf(Buffer.from(head, 'latin1')));
  let returns = '';
  for await (const piece of pieces) {
    const text = returns + decoder.write(piece as Buffer).replaceAll('\0', '');
    // A line feed in the next piece would end the same line.
    returns = /\r{0,2}$/.exec(text.slice(-2))?.[0] ?? '';
    yield unixLines(text.slice(0, text.length - returns.length));
  }
  yield unixLines(returns + (decoder.end() ?? ''));
}

export function unixLines(text: string): string {
  return text.replace(LINE_BREAK, (found) => (found.endsWith('\n') ? '\n' : '\n'.repeat(found.length)));
}

export async function wholeText(bytes: Bytes, limit: number): Promise<string> {
  return text(textOf(await openFile(bytes, unpackedLimit(limit))));
}

async function peek(source: AsyncIterable<Uint8Array>): Promise<OpenFile> {
  const rest = source[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  while (head.length < PIECE_BYTES) {
    const next = await rest.next();
    if (next.done) break;
    head = Buffer.concat([head, next.value]);
  }
  async function* pieces(): AsyncGenerator<Uint8Array> {
    yield head;
    yield* { [Symbol.asyncIterator]: (): AsyncIterator<Uint8Array> => rest };
  }
  return { head: head.toString('latin1'), pieces: pieces() };
}

async function* slicesOf(bytes: Uint8Array): AsyncGenerator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) yield bytes.subarray(at, at + PIECE_BYTES);
}

async function* counting(
  pieces: AsyncIterable<Uint8Array>,
  count: (bytes: number) => void,
): AsyncGenerator<Uint8Array> {
  for await (const piece of pieces) {
    count(piece.length);
    yield piece;
  }
}

async function* gunzip(pieces: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  try {
    yield* pipeline(pieces, createGunzip({ chunkSize: PIECE_BYTES }), () => {});
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal('malformed', `The file is gzipped but damaged: ${(error as Error).message}.`);
  }
}

export function decode(bytes: Buffer): string {
  return iconv.decode(bytes, encodingOf(bytes)).replaceAll('\0', '');
}
