import type { Logger } from 'pino';
import { Piscina } from 'piscina';

const FROM_SOURCE = import.meta.url.endsWith('.ts');

/** A pool of `threads` threads, each running the entry file `name` of this folder. */
export function startThreads(name: string, threads: number, log: Logger): Piscina {
  const pool = new Piscina({
    filename: new URL(FROM_SOURCE ? `${name}.ts` : `${name}.js`, import.meta.url).href,
    execArgv: FROM_SOURCE ? ['--import', 'tsx'] : [],
    minThreads: threads,
    maxThreads: threads,
    stricterFIFO: true,
    recordTiming: false,
  });
  pool.on('error', (error) => log.error({ err: error }, 'a thread failed outside any task'));
  return pool;
}
