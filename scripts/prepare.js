// Builds the package after `npm install` in a checkout, before `npm pack`, and when npm installs it from git.
import { execSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, rmSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const { env } = process;
const isGlobal = env.npm_config_global === 'true' || env.npm_config_location === 'global';
const isGitInstall = env._PACOTE_NO_PREPARE_ !== undefined;

function run(command) {
  // npm pack prints the tarball's name on standard output, so everything else goes to standard error.
  execSync(command, {
    stdio: ['ignore', 2, 2],
    env: { ...env, npm_config_global: 'false', npm_config_location: 'project' },
  });
}

/**
 * To prepare a clone, npm runs `npm install` in it. Under --global that installs no dependencies, and
 * puts a link to the clone, which is about to be deleted, where the package is to go. This undoes the link.
 * `bundleDependencies` in package.json makes npm finish with the clone before it unpacks anything else there.
 */
function removeLinkToClone() {
  const place = join(
    env.npm_config_global_prefix,
    process.platform === 'win32' ? '' : 'lib',
    'node_modules',
    'puzzle-lab',
  );
  if (!lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  unlinkSync(place);
  mkdirSync(place);
}

if (isGlobal && isGitInstall) removeLinkToClone();
const hasCompilers = () => existsSync('node_modules/assemblyscript');
if (isGlobal && !hasCompilers()) run('npm ci --include=dev --ignore-scripts');
if (hasCompilers()) {
  rmSync('dist', { recursive: true, force: true });
  run('npm run build');
} else {
  console.error('puzzle-lab: not building, since the development dependencies are not installed');
}
