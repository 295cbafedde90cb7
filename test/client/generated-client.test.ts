import { spawnSync } from 'node:child_process';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateApi } from 'swagger-typescript-api';
import { expect, it } from 'vitest';
import { COMMITTED_DOCUMENT } from '../support/operations.ts';
import { serviceForTest, testFolder } from '../support/service.ts';

it('drives the three jobs through a client generated from the document', async () => {
  const folder = testFolder();
  const program = join(folder, 'three-jobs.ts');
  await generateApi({
    spec: structuredClone(COMMITTED_DOCUMENT),
    output: folder,
    fileName: 'Api.ts',
    silent: true,
  });
  copyFileSync(new URL('three-jobs.ts', import.meta.url), program);
  const compilerOptions = { strict: true, noEmit: true, allowImportingTsExtensions: true, types: [] };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  const check = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', folder], {
    encoding: 'utf8',
  });
  expect(check).toMatchObject({ status: 0, stdout: '' });

  const { url } = await serviceForTest({ API_KEYS: 'key' });
  const { threeJobs } = await import(program);
  expect(await threeJobs(url, 'key')).toEqual({ solved: [3, 3], fraction: '13/9', sameCard: true });
});
