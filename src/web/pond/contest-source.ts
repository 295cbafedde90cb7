import { ApiError } from '../api/client.ts';
import { keep } from '../storage.ts';

export const KEPT_SOURCE = 'contest input';

/** Above what the service takes. It only keeps a stray video from freezing the tab. */
const MOST_MEGABYTES = 16;

/** A contest input as it was typed or chosen. A file stays in its own bytes, which the service decodes. */
export interface Source {
  text: string;
  file: { name: string; base64: string } | null;
}

export function keepContestText(text: string): void {
  keep(KEPT_SOURCE, { text, file: null } satisfies Source);
}

export function readFile(file: File): Promise<Source['file']> {
  const { name, size } = file;
  return new Promise((resolve, reject) => {
    const refuse = (fault: string): void =>
      reject(ApiError.about('file', `${JSON.stringify(name)} ${fault}`));
    if (size > MOST_MEGABYTES * 1e6) return refuse('is far too large for a contest input.');
    const reader = new FileReader();
    reader.onload = (): void => resolve({ name, base64: String(reader.result).split(',')[1] ?? '' });
    reader.onerror = (): void => refuse('cannot be read.');
    reader.readAsDataURL(file);
  });
}

export function bodyOf({ text, file }: Source): Blob {
  const content = file ? Uint8Array.from(atob(file.base64), (byte) => byte.charCodeAt(0)) : text;
  return new Blob([content], { type: 'text/plain' });
}

/** `round1.in` → `round1.out`, and `pond_input.txt` → `pond_output.txt`. */
export function outputName({ file }: Source): string {
  const name = file?.name.replace(/\.(gz|zip)$/i, '') ?? 'input.txt';
  if (/input/i.test(name)) return name.replace(/input/i, 'output');
  return `${name.replace(/\.\w+$/, '')}.out`;
}
