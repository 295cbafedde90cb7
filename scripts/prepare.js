// Builds the package after `npm install` in a checkout, before `npm pack`, and when npm installs it from git.
import { execSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';

// A global install from git passes its flags down to the checkout, which then gets no dependencies.
const isGlobal = process.env.npm_config_global === 'true' || process.env.npm_config_location === 'global';
const hasCompilers = existsSync('node_modules/assemblyscript');

if (hasCompilers || isGlobal) {
  // npm pack prints the tarball's name on standard output, so everything else goes to standard error.
  const options = {
    stdio: ['ignore', 2, 2],
    env: { ...process.env, npm_config_global: 'false', npm_config_location: 'project' },
  };
  if (!hasCompilers) execSync('npm ci --include=dev --ignore-scripts', options);
  rmSync('dist', { recursive: true, force: true });
  execSync('npm run build', options);
} else {
  console.error('puzzle-lab: not building, since the development dependencies are not installed');
}
