import { crc32 } from 'node:zlib';
import yauzl from 'yauzl';
import { Refusal } from '../../refusal.ts';
import { grouped, quoted } from '../../text/wording.ts';
import { MAX_UPLOAD_BYTES } from './limits.ts';

const MAX_ARCHIVE_FILES = 10_000;
/** A workbook is read whole, and takes many times its size. */
const MAX_WORKBOOK_BYTES = 24 * 1024 * 1024;
const MAX_SHEET_CELLS = 4_000_000;

export interface ArchivedFile {
  name: string;
  size: number;
  read(): AsyncGenerator<Uint8Array>;
}

/** The files of a ZIP archive, without what file managers add to one. */
export async function filesOfZip(bytes: Buffer): Promise<ArchivedFile[]> {
  const files: ArchivedFile[] = [];
  try {
    const zip = await yauzl.fromBufferPromise(bytes);
    if (zip.entryCount > MAX_ARCHIVE_FILES)
      throw new Error(`it has over ${grouped(MAX_ARCHIVE_FILES)} files`);
    for await (const entry of zip.eachEntry()) {
      if (/(?:^|\/)(?:\.[^/]|__MACOSX\/|thumbs\.db$|desktop\.ini$)|\/$/i.test(entry.fileName)) continue;
      const read = async function* (): AsyncGenerator<Uint8Array> {
        try {
          if (entry.isEncrypted()) throw new Error('it has a password');
          let checksum = 0;
          for await (const piece of await zip.openReadStreamPromise(entry)) {
            checksum = crc32(piece, checksum);
            yield piece;
          }
          if (checksum !== entry.crc32) throw new Error(`the checksum of ${quoted(entry.fileName)} is wrong`);
        } catch (error) {
          throw unreadable('ZIP archive', error);
        }
      };
      files.push({ name: entry.fileName, size: entry.uncompressedSize, read });
    }
  } catch (error) {
    throw unreadable('ZIP archive', error);
  }
  if (files.reduce((sum, { size }) => sum + size, 0) <= MAX_UPLOAD_BYTES) return files;
  throw new Refusal(
    'too-large',
    `Unpacked, the file is larger than the limit of ${grouped(MAX_UPLOAD_BYTES)} bytes.`,
  );
}

/** The sheets of an .xlsx workbook, with every value as text. */
export async function sheetsOf(
  bytes: Buffer,
  files: ArchivedFile[],
): Promise<{ name: string; rows: unknown[][] }[]> {
  const tooLarge = (limit: string): Refusal =>
    new Refusal('too-large', `The workbook is beyond the limit of ${limit}; save its sheet as CSV.`);
  if (files.reduce((sum, { size }) => sum + size, 0) > MAX_WORKBOOK_BYTES) {
    throw tooLarge(`${grouped(MAX_WORKBOOK_BYTES)} bytes unpacked`);
  }
  // The library fills in every empty cell up to the last that is used.
  let cells = 0;
  for (const file of files) {
    let [rows, columns, tail] = [0, 1, ''];
    for await (const piece of file.read()) {
      const xml = tail + Buffer.from(piece).toString('latin1');
      for (const [, column, row] of xml.matchAll(/\sr=["']([A-Z]*)(\d+)["']/g)) {
        rows = Math.max(rows, Number(row));
        columns = Math.max(
          columns,
          [...column].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0),
        );
      }
      tail = xml.slice(-30);
    }
    cells += rows * columns;
  }
  if (cells > MAX_SHEET_CELLS) throw tooLarge(`${grouped(MAX_SHEET_CELLS)} cells, counting the empty ones`);
  try {
    const { default: readWorkbook } = await import('read-excel-file/node');
    const sheets = await readWorkbook(bytes, { parseNumber: (text: string) => text });
    return sheets.map(({ sheet, data }) => ({ name: sheet, rows: data }));
  } catch (error) {
    throw unreadable('workbook', error);
  }
}

function unreadable(what: string, error: unknown): Refusal {
  return new Refusal(
    'malformed',
    `The file is a ${what} that cannot be read: ${(error as Error).message.slice(0, 200)}.`,
  );
}
