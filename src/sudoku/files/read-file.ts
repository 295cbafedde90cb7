import { Refusal } from '../../refusal.ts';
import {
  type Bytes,
  type OpenFile,
  openFile,
  startsWith,
  textOf,
  unixLines,
  unpackedLimit,
} from '../../text/saved-file.ts';
import { quoted } from '../../text/wording.ts';
import { type NewPuzzle, type SetPuzzle, shownPuzzle } from '../sets/chunks.ts';
import { filesOfZip, sheetsOf } from './archives.ts';
import { Collector } from './collector.ts';
import { readText } from './formats.ts';
import { Misread } from './found.ts';
import { MAX_NAME_LENGTH, MAX_UPLOAD_BYTES } from './limits.ts';
import { TextReader } from './text.ts';

const ZIP = 'PK\x03\x04';
const NOT_TEXT: [signature: string, what: string][] = [
  ['\xd0\xcf\x11\xe0', 'an old Office document; save it as .xlsx, CSV or plain text'],
  ['%PDF-', 'a PDF; copy its puzzles into a text file'],
  ['{\\rtf', 'rich text; save it as plain text'],
  ['\x89PNG', 'an image; type its puzzle as text'],
  ['\xff\xd8\xff', 'an image; type its puzzle as text'],
  ['7z\xbc\xaf', 'a 7-Zip archive; pack it as .zip or .gz'],
  ['\xfd7zXZ', 'an xz archive; pack it as .zip or .gz'],
];
/** Files of an archive that are about its puzzles. */
const NOTES = /(?:^|\/)(?:readme|licen[cs]e|copying)[^/]*$/i;

export interface ReadOptions {
  /** The size of every puzzle. It is needed only where a file fits two sizes. */
  size?: number;
}

/** The puzzles of a file as it was saved. */
export async function readPuzzles(bytes: Bytes, options?: ReadOptions): Promise<SetPuzzle[]> {
  const puzzles: SetPuzzle[] = [];
  await readPuzzleFile(bytes, (puzzle) => void puzzles.push(shownPuzzle(puzzle)), options);
  return puzzles;
}

/** Hands each puzzle of a file to `keep`, in order. A refusal can come after some have been handed over. */
export async function readPuzzleFile(
  bytes: Bytes,
  keep: (puzzle: NewPuzzle) => void,
  { size }: ReadOptions = {},
): Promise<{ skippedSolutions: number }> {
  const collector = new Collector(keep, size);
  const file = await openFile(bytes, unpackedLimit(MAX_UPLOAD_BYTES));
  if (startsWith(file, ZIP)) await readZip(file, collector);
  else await readPart(collector, undefined, () => readTextFile(file, collector));
  if (collector.count > 0) return { skippedSolutions: collector.skippedSolutions };
  throw new Refusal(
    'malformed',
    'The file holds no puzzle. A 9×9 puzzle is 81 cells on one line, or nine lines of nine, with 0 or . for a blank.',
  );
}

async function readTextFile(file: OpenFile, collector: Collector): Promise<void> {
  const isTar = file.head.toString('latin1', 257, 262) === 'ustar';
  const what = isTar
    ? 'a tar archive; pack it as .zip'
    : NOT_TEXT.find(([signature]) => startsWith(file, signature))?.[1];
  if (what) throw new Refusal('malformed', `The file is ${what}.`);
  await readText(textOf(file), collector);
}

async function readZip(zip: OpenFile, collector: Collector): Promise<void> {
  // Pages that are never written take no memory, and joining pieces would take twice as much.
  let bytes = Buffer.allocUnsafeSlow(MAX_UPLOAD_BYTES);
  let length = 0;
  for await (const piece of zip.pieces) {
    bytes.set(piece, length);
    length += piece.length;
  }
  bytes = bytes.subarray(0, length);
  const files = await filesOfZip(bytes);
  const has = (name: string): boolean => files.some((file) => file.name === name);
  if (has('xl/workbook.xml')) {
    const sheets = await sheetsOf(bytes, files);
    for (const { name, rows } of sheets) {
      await readPart(collector, sheets.length > 1 ? name : undefined, async () => readSheet(rows, collector));
    }
  } else if (has('mimetype') || has('[Content_Types].xml')) {
    throw new Refusal(
      'malformed',
      'The file is an office document other than .xlsx; save it as .xlsx, CSV or plain text.',
    );
  } else {
    const count = unpackedLimit(MAX_UPLOAD_BYTES);
    for (const { name, read } of files.filter((file) => !NOTES.test(file.name))) {
      collector.nameFile(name.replace(/\p{Cc}/gu, '').slice(-MAX_NAME_LENGTH));
      await readPart(collector, name, async () => {
        const file = await openFile(read(), count);
        if (startsWith(file, ZIP))
          throw new Refusal('malformed', 'The file is an archive or a workbook itself; upload it alone.');
        await readTextFile(file, collector);
      });
    }
  }
}

function readSheet(rows: unknown[][], collector: Collector): void {
  const reader = new TextReader(collector);
  for (const [i, row] of rows.entries())
    reader.readValues(
      row.map((value) => unixLines(String(value ?? ''))),
      '\t',
      i + 1,
    );
  reader.end();
}

/** Reads a file or a sheet, and says in any refusal which it was. */
async function readPart(
  collector: Collector,
  name: string | undefined,
  read: () => Promise<void>,
): Promise<void> {
  try {
    await read();
    collector.endFile();
  } catch (error) {
    const refusal =
      error instanceof Misread ? new Refusal('malformed', `line ${error.line} ${error.message}`) : error;
    if (name === undefined || !(refusal instanceof Refusal)) throw refusal;
    throw new Refusal(refusal.kind, `In ${quoted(name, 100)}: ${refusal.message}`);
  }
}
