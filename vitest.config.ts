import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // No test asserts a time; these only end a hang.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    execArgv: ['--import', new URL('test/support/typescript-threads.mjs', import.meta.url).href],
    setupFiles: ['test/support/setup.ts'],
  },
});
