import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, rmSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { describeNeeding } from './requirements.ts';

export const MB = 1024 * 1024;

const mounting = (folder, megabytes, then) => [
  ...['--map-root-user', '--mount', 'sh', '-c'],
  `mount -t tmpfs -o size=${megabytes}m tmpfs "$0" && ${then}`,
  folder,
];

/** Many containers withhold that right, and CI cannot install it. */
export const describeWithSmallDisks = describeNeeding(
  'unshare, with the right to mount',
  spawnSync('unshare', mounting(tmpdir(), 1, 'true')).status === 0,
  false,
);

/** A real file system of that size. It is at `folder` for commands run under `enter`, and at `path` for the rest. */
export async function smallDisk(folder, megabytes, user = {}) {
  const holder = spawn('unshare', mounting(folder, megabytes, 'echo && exec cat'), { ...user, cwd: '/' });
  onTestFinished(() => void holder.kill());
  await once(holder.stdout, 'data');
  const path = `/proc/${holder.pid}/root${folder}`;
  const other = join(path, 'other');
  return {
    path,
    enter: ['nsenter', `--target=${holder.pid}`, '--user', '--mount', '--preserve-credentials'],
    freeMegabytes: () => (statfsSync(path).bavail * statfsSync(path).bsize) / MB,
    fill: () => expect(() => appendFileSync(other, Buffer.alloc(megabytes * MB))).toThrow('ENOSPC'),
    unfill: () => rmSync(other),
  };
}
