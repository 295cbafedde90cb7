#!/usr/bin/env node
import { parseArgs } from 'node:util';
import closeWithGrace from 'close-with-grace';
import { readConfig, StartupError } from './config.ts';
import { VERSION } from './version.ts';

const HELP = `Usage: puzzle-lab [options]

Serves Sudoku experiments, Pond Precipitation answers and Geistesblitz cards over HTTP.
The web page is at /, the API reference at /docs.

Options:
  -p, --port PORT   port to listen on; 0 picks a free one (default: PORT, or 3000)
      --host HOST   address to listen on (default: HOST, or 127.0.0.1)
      --plugin FILE a module with an algorithm of your own, once for each (default: PLUGINS)
  -v, --version     print the version
  -h, --help        print this help

Environment:
  DATA_DIR                where SQLite lives (./data)
  DATABASE_URL            PostgreSQL instead, for several machines
  ROLE                    all, api or worker (all)
  THREADS                 threads for experiments (the cores)
  PLUGINS                 comma-separated modules with algorithms of your own
  API_KEYS                comma-separated keys that API calls must send
  RATE_LIMIT              requests per minute and client (0: off)
  CORS_ORIGINS            other origins that may call
  TRUST_PROXY             number of proxies in front of the service (0)
  RETENTION_DAYS          age at which finished experiments go (never)
  MAX_ACTIVE_EXPERIMENTS  unfinished experiments per key (100)
  MAX_STORED_PUZZLES      uploaded puzzles per key (5000000)
  LOG_LEVEL               fatal, error, warn, info, debug, trace or silent (info)`;

const OPTIONS = {
  port: { type: 'string', short: 'p' },
  host: { type: 'string' },
  plugin: { type: 'string', multiple: true },
  version: { type: 'boolean', short: 'v' },
  help: { type: 'boolean', short: 'h' },
} as const;

async function main(): Promise<void> {
  const { values } = parseArgs({ options: OPTIONS });
  if (values.help) return console.log(HELP);
  if (values.version) return console.log(VERSION);
  const { env } = process;
  const config = readConfig({ ...env, PORT: values.port ?? env.PORT, HOST: values.host ?? env.HOST });
  // Loaded late, so that --help and a bad setting answer at once.
  const { startService } = await import('./start.ts');
  const service = await startService({ ...config, PLUGINS: values.plugin ?? config.PLUGINS });
  closeWithGrace({ delay: 8000 }, async ({ err }) => {
    if (err) console.error(err);
    await service.close();
  });
}

main().catch((error: NodeJS.ErrnoException) => {
  if (error instanceof StartupError) console.error(`puzzle-lab: ${error.message}`);
  else if (error.code?.startsWith('ERR_PARSE_ARGS'))
    console.error(`puzzle-lab: ${error.message.split(/\.\s/)[0]}; see --help`);
  else console.error(error);
  process.exit(1);
});
