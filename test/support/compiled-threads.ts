// Tests import the source, but Node starts threads and child processes from dist/, where nothing needs compiling.
import { execFileSync } from 'node:child_process';
import { relative } from 'node:path';
import { pathToFileURL } from 'node:url';

/** Global set-up: keeps dist/ level with the source when `vitest` is run without `npm run build`. */
export default function compile() {
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '--noCheck'], { stdio: 'inherit' });
}

/** A Vite plug-in that gives each source file the URL of its compiled twin, from which it finds its threads. */
export const compiledThreads = {
  name: 'compiled-threads',
  transform(code, file) {
    const path = relative('.', file);
    if (!/^(src|workers)\b/.test(path) || !code.includes('import.meta.url')) return undefined;
    const twin = pathToFileURL(`dist/${path.replace(/\.ts$/, '.js')}`);
    return { code: code.replaceAll('import.meta.url', JSON.stringify(twin)), map: null };
  },
};
