import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import supertest from 'supertest';
import { afterAll, beforeAll } from 'vitest';
import { readConfig } from '../../src/config.ts';
import { startService } from '../../src/service.ts';

export const scratchFolder = () => mkdtempSync(join(tmpdir(), 'puzzle-lab-'));

/** The whole service in this process, with real threads and a real database, on a free loopback port. */
export async function startTestService(env = {}, overrides = {}) {
  const folder = scratchFolder();
  const config = readConfig({ PORT: '0', DATA_DIR: folder, THREADS: '2', LOG_LEVEL: 'silent', ...env });
  const service = await startService(config, overrides);
  return {
    ...service,
    api: supertest(service.url),
    async close() {
      await service.close();
      rmSync(folder, { recursive: true });
    },
  };
}

/** One service for the enclosing suite. Its fields are set once the suite starts. */
export function useService(env = {}, overrides = {}) {
  const service = {} as Awaited<ReturnType<typeof startTestService>>;
  beforeAll(async () => {
    Object.assign(service, await startTestService(typeof env === 'function' ? await env() : env, overrides));
  });
  afterAll(() => service.close?.());
  return service;
}
