import type { MessagePort } from 'node:worker_threads';
import { CHUNK_PUZZLES, packChunk, type SetPuzzle } from '../../src/sudoku/files/chunks.ts';
import { type FileOutline, readPuzzleFile } from '../../src/sudoku/files/read-file.ts';
import { unwrapUpload } from '../../src/sudoku/files/unwrap.ts';

interface Upload {
  body: Uint8Array;
  contentType: string;
  /** Gets the chunks, one a message, so that the event loop never has to copy the whole set at once. */
  chunks: MessagePort;
}

export async function read({
  body,
  contentType,
  chunks,
}: Upload): Promise<FileOutline & { fileName: string | null }> {
  try {
    const { text, fileName } = await unwrapUpload(body, contentType);
    const pending: SetPuzzle[] = [];
    const send = (): void => chunks.postMessage(packChunk(pending.splice(0)));
    const outline = readPuzzleFile(text, (puzzle) => {
      if (pending.push(puzzle) === CHUNK_PUZZLES) send();
    });
    if (pending.length > 0) send();
    return { ...outline, fileName };
  } finally {
    chunks.close();
  }
}
