import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { freePort } from './service.ts';

const DEBIAN_HOME = '/usr/lib/postgresql';

/** The folder of PostgreSQL's server programs, which Debian keeps off the PATH. */
export const POSTGRES_BIN: string | undefined = [
  ...(existsSync(DEBIAN_HOME)
    ? readdirSync(DEBIAN_HOME).map((version) => join(DEBIAN_HOME, version, 'bin'))
    : []),
  ...(process.env.PATH ?? '').split(delimiter),
].find((folder) => ['initdb', 'pg_ctl', 'postgres'].every((program) => existsSync(join(folder, program))));

export const PGBOUNCER: string | undefined = ['/usr/sbin', ...(process.env.PATH ?? '').split(delimiter)]
  .map((folder) => join(folder, 'pgbouncer'))
  .find((program) => existsSync(program));

/** Neither PostgreSQL nor PgBouncer runs as root. */
export const nobody = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined;

export interface Cluster {
  /** Of its `postgres` database. */
  url: string;
  /** Puts a file into its data folder. */
  write(name: string, content: string | Buffer): void;
  start(): void;
  /** Stops without a checkpoint or a goodbye, as a crash would. */
  crash(): void;
  remove(): void;
}

/** A running PostgreSQL of our own, on loopback, in a scratch folder. */
export async function startCluster(): Promise<Cluster> {
  const folder = scratchFolder();
  const run = (program: string, ...args: string[]): void =>
    void execFileSync(join(POSTGRES_BIN ?? '', program), ['-D', join(folder, 'data'), ...args], {
      ...nobody,
      cwd: folder,
      stdio: 'pipe',
    });
  const port = await freePort();
  const options = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c max_connections=200`;
  let running = false;
  const cluster = {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    write(name: string, content: string | Buffer): void {
      writeOwned(join(folder, 'data', name), content);
    },
    start(): void {
      if (!running) run('pg_ctl', 'start', '-w', '-l', join(folder, 'log'), '-o', options);
      running = true;
    },
    crash(): void {
      if (running) run('pg_ctl', 'stop', '-w', '-m', 'immediate');
      running = false;
    },
    remove(): void {
      cluster.crash();
      rmSync(folder, { recursive: true });
    },
  };
  run('initdb', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync');
  cluster.start();
  return cluster;
}

/** PgBouncer with its defaults, in front of every database of the cluster. */
export async function startPgBouncer(
  clusterUrl: string,
  poolMode: 'session' | 'transaction',
): Promise<{ port: number; stop(): Promise<void> }> {
  const [folder, port] = [scratchFolder(), await freePort()];
  const settings = [
    '[databases]',
    `* = host=127.0.0.1 port=${new URL(clusterUrl).port} user=postgres`,
    '[pgbouncer]',
    'listen_addr = 127.0.0.1',
    `listen_port = ${port}`,
    'unix_socket_dir =',
    'auth_type = any',
    `pool_mode = ${poolMode}`,
  ];
  writeOwned(join(folder, 'pgbouncer.ini'), settings.join('\n'));
  const child = spawn(PGBOUNCER ?? '', ['pgbouncer.ini'], { ...nobody, cwd: folder, stdio: 'ignore' });
  const exited = once(child, 'exit');
  while (!(await runSql(`postgres://postgres@127.0.0.1:${port}/postgres`, 'select').catch(() => false))) {
    if (child.exitCode !== null) throw new Error(`PgBouncer exited with code ${child.exitCode}`);
    await sleep(25);
  }
  return {
    port,
    async stop(): Promise<void> {
      child.kill('SIGKILL');
      await exited;
      rmSync(folder, { recursive: true });
    },
  };
}

function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'puzzle-lab-pg-'));
  if (nobody) chownSync(folder, nobody.uid, nobody.gid);
  return folder;
}

function writeOwned(file: string, content: string | Buffer): void {
  writeFileSync(file, content, { mode: 0o600 });
  if (nobody) chownSync(file, nobody.uid, nobody.gid);
}

export async function runSql(url: string, sql: string): Promise<object[]> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}

/** The URL of a new, empty database on the cluster. */
export async function freshDatabase(clusterUrl: string): Promise<string> {
  const name = `lab_${randomUUID().slice(0, 8)}`;
  await runSql(clusterUrl, `create database ${name}`);
  return new URL(name, clusterUrl).href;
}
