import { gunzipSync } from 'node:zlib';
import { Refusal } from '../../refusal.ts';
import { decodeText } from '../../text/decode.ts';
import { counted, grouped } from '../../text/wording.ts';
import { MAX_NAME_LENGTH, MAX_UPLOAD_BYTES } from './limits.ts';

const MAX_FORM_PARTS = 20;
const GZIP = '\x1f\x8b';
const NOT_TEXT: [signature: string, what: string][] = [
  ['PK\x03\x04', 'a ZIP archive or a workbook (.xlsx, .ods); unpack it, or save the sheet as CSV'],
  ['\xd0\xcf\x11\xe0', 'an Office document; save it as CSV or plain text'],
  ['%PDF-', 'a PDF; copy its puzzles into a text file'],
  ['{\\rtf', 'rich text; save it as plain text'],
  ['\x89PNG', 'an image; type its puzzle as text'],
  ['\xff\xd8\xff', 'an image; type its puzzle as text'],
];

/** The text of a file that was sent as it is, gzipped, or as the one file of a form. */
export async function unwrapUpload(
  body: Uint8Array,
  contentType: string,
): Promise<{ text: string; fileName: string | null }> {
  const isForm = /^multipart\/form-data\s*;.*boundary=/i.test(contentType);
  const { bytes, fileName } = isForm ? await formFile(body, contentType) : { bytes: body, fileName: null };
  const plain = startsWith(bytes, GZIP) ? gunzip(bytes) : bytes;
  const what = NOT_TEXT.find(([signature]) => startsWith(plain, signature))?.[1];
  if (what) throw new Refusal('malformed', `The file is ${what}.`);
  return { text: decodeText(plain), fileName };
}

function startsWith(bytes: Uint8Array, signature: string): boolean {
  return String.fromCharCode(...bytes.subarray(0, signature.length)) === signature;
}

function gunzip(bytes: Uint8Array): Uint8Array {
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_UPLOAD_BYTES });
  } catch (error) {
    if (error instanceof RangeError) {
      throw new Refusal(
        'too-large',
        `Unpacked, the file is larger than the limit of ${grouped(MAX_UPLOAD_BYTES)} bytes.`,
      );
    }
    throw new Refusal('malformed', `The file is gzipped but damaged: ${(error as Error).message}.`);
  }
}

async function formFile(
  body: Uint8Array,
  contentType: string,
): Promise<{ bytes: Uint8Array; fileName: string | null }> {
  refuseManyParts(body, contentType);
  const form = await new Response(body, { headers: { 'content-type': contentType } }).formData().catch(() => {
    throw new Refusal('malformed', 'The body is not the multipart form that its Content-Type says it is.');
  });
  const parts = [...form.values()];
  if (parts.length !== 1) {
    throw new Refusal(
      'malformed',
      `The form has ${counted(parts.length, 'field')}; send only the puzzle file, and its name as ?name=.`,
    );
  }
  const [part] = parts;
  if (typeof part === 'string') return { bytes: Buffer.from(part), fileName: null };
  const fileName = part.name.replace(/\p{Cc}/gu, '').slice(0, MAX_NAME_LENGTH) || null;
  return { bytes: new Uint8Array(await part.arrayBuffer()), fileName };
}

/** `formData` builds every part before any can be counted. */
function refuseManyParts(body: Uint8Array, contentType: string): void {
  const bytes = Buffer.from(body.buffer, body.byteOffset, body.length);
  const boundary = `--${/boundary="?([^";]*)/i.exec(contentType)?.[1]}`;
  let parts = -1;
  for (let at = bytes.indexOf(boundary); at >= 0; at = bytes.indexOf(boundary, at + boundary.length)) {
    if (++parts > MAX_FORM_PARTS) {
      throw new Refusal(
        'malformed',
        `The form has over ${MAX_FORM_PARTS} fields; send only the puzzle file.`,
      );
    }
  }
}
