import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { PluginOrigin } from '../sudoku/search/algorithm.ts';
import { PluginFault } from './fault.ts';

/** A program can be megabytes, and is checked for every batch. */
const digests = new Map<string, { stamp: string; digest: Buffer }>();

const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*['"](\.\.?\/[^'"]+)['"]/g;

/**
 * A hash of the module, of what it imports by a relative path, and of each file that its command names.
 * It is the same wherever they are copied.
 */
export function sourceOf(file: string, command: readonly string[] = []): string {
  const files = new Set([file]);
  const add = (from: string, name: string): void => {
    const path = resolve(dirname(from), name);
    if (isFile(path)) files.add(path);
  };
  for (const module of files)
    for (const [, name] of readFileSync(module, 'utf8').matchAll(RELATIVE_IMPORT)) add(module, name);
  for (const word of command) add(file, word);
  const hash = createHash('sha256');
  for (const path of files) hash.update(digestOf(path));
  return hash.digest('hex');
}

/** Results of two versions must never mix. */
export function requireUnchanged({ file, command, source }: PluginOrigin): void {
  if (!isFile(file) || sourceOf(file, command) !== source)
    throw new PluginFault('its source has changed since it was loaded; start puzzle-lab again');
}

/** Node keeps a module for good under its URL, so each version gets its own. */
export function importVersion(file: string, source: string): Promise<{ default?: unknown }> {
  return import(/* @vite-ignore */ `${pathToFileURL(file)}?source=${source}`);
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function digestOf(path: string): Buffer {
  const { ino, size, ctimeMs } = statSync(path);
  const stamp = `${ino} ${size} ${ctimeMs}`;
  const known = digests.get(path);
  if (known?.stamp === stamp) return known.digest;
  const digest = createHash('sha256').update(readFileSync(path)).digest();
  digests.set(path, { stamp, digest });
  return digest;
}
