// What `run` and `tune` share.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pino } from 'pino';
import { readConfig, StartupError } from '../config.ts';
import type { Lab } from '../lab.ts';
import { loadCatalogue, untilEnded, withLab } from '../library/session.ts';
import type { Catalogue } from '../sudoku/catalogue.ts';
import { ENGINE_VERSION } from '../sudoku/search/engine-version.ts';
import type { Choice } from '../sudoku/study/sweeps.ts';
import { Interruption } from './failure.ts';
import { fromInput, jsonOf } from './input.ts';
import { ProgressMeter } from './progress.ts';

export const JOB_OPTIONS = {
  out: { type: 'string', short: 'o' },
  puzzles: { type: 'string' },
  generate: { type: 'string', multiple: true },
  plugin: { type: 'string', multiple: true },
  threads: { type: 'string' },
} as const;

/** Inside `--out`. It holds the finished trials, and marks the folder as the command's own. */
const STATE_FOLDER = '.puzzle-lab';

export interface Job {
  out: string;
  /** Not yet checked. */
  request: unknown;
  catalogue: Catalogue;
  threads: number;
}

interface Arguments {
  positionals: string[];
  values: { out?: string; puzzles?: string; generate?: string[]; plugin?: string[]; threads?: string };
}

/** Reads all that the command line names. `outputs` are the names that the command will write. */
export async function readJob({ positionals, values }: Arguments, outputs: string[]): Promise<Job> {
  const { out, puzzles, generate } = values;
  if (positionals.length !== 1)
    throw new StartupError('give one REQUEST.json, or - for standard input; see --help');
  if (!out) throw new StartupError('give --out, the folder for the results; see --help');
  const theirs = !existsSync(join(out, STATE_FOLDER)) && outputs.find((name) => existsSync(join(out, name)));
  if (theirs) throw new StartupError(`${join(out, theirs)} would be overwritten; choose another --out`);
  const config = readConfig({ THREADS: values.threads ?? process.env.THREADS, PLUGINS: process.env.PLUGINS });
  const catalogue = await loadCatalogue(values.plugin ?? config.PLUGINS);
  let request = await fromInput(positionals[0], jsonOf);
  if (puzzles !== undefined || generate)
    request = await (await import('./puzzles.ts')).withPuzzles(request, values);
  else if (Object(request).puzzleSet)
    throw new StartupError('puzzleSet needs its puzzles from --puzzles or --generate');
  return { out, request, catalogue, threads: config.THREADS };
}

/** Equal only for the same request, run by the same code. */
export function keyOf({ catalogue }: Job, request: object, choices: Choice[]): string {
  const sources = choices.map(
    (choice) => catalogue.named(typeof choice === 'string' ? choice : choice.name).plugin?.source,
  );
  return createHash('sha256')
    .update(JSON.stringify([ENGINE_VERSION, request, sources]))
    .digest('hex')
    .slice(0, 16);
}

/** Opens the lab that is kept under this name in `--out`. SIGINT and SIGTERM abort `signal`; a second one ends the process. */
export async function inFolder(
  { out, catalogue, threads }: Job,
  name: string,
  work: (lab: Required<Lab>, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM'] as const)
    process.once(signal, () => stop.abort(new Interruption(signal)));
  const folder = join(out, STATE_FOLDER, name);
  const log = pino({ level: 'warn' }, { write: printLogLine });
  await withLab({ catalogue, threads, folder, log }, (lab) => work(lab, stop.signal));
}

export async function follow(read: Parameters<typeof untilEnded>[0], signal: AbortSignal): Promise<void> {
  const meter = new ProgressMeter();
  await untilEnded(read, signal, (progress) => meter.show(progress)).finally(() => meter.close());
}

function printLogLine(line: string): void {
  const { msg, reason, err } = JSON.parse(line);
  console.error(`puzzle-lab: ${[msg, reason ?? err?.message].filter(Boolean).join(': ')}`);
}
