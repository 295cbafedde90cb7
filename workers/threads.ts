import { extname } from 'node:path';
import type { Logger } from 'pino';
import { Piscina } from 'piscina';

/** The URL of a file in this folder: TypeScript when run from source, JavaScript once built. */
export function threadEntry(name: string): string {
  return new URL(name + extname(import.meta.url), import.meta.url).href;
}

export function startThreads(entry: string, threads: number, log: Logger): Piscina {
  const pool = new Piscina({
    filename: entry,
    minThreads: threads,
    maxThreads: threads,
    stricterFIFO: true,
    recordTiming: false,
  });
  pool.on('error', (error) => log.error({ err: error }, 'a thread failed outside any task'));
  return pool;
}
