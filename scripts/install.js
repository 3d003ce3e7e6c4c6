// Plain JavaScript, since it installs what runs the other scripts.
import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`polycert needs Node 20.19 or later; this is ${process.versions.node}.`);
  process.exit(1);
}

/** @param {string} path */
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

/** @param {[string, unknown]} dependency */
function isInstalled([name, version]) {
  try {
    return readJson(`node_modules/${name}/package.json`).version === version;
  } catch {
    return false;
  }
}

if (!Object.entries(readJson('package.json').devDependencies).every(isInstalled)) {
  // The location is explicit because a global install of polycert passes its own settings down.
  execSync('npm install --include=dev --ignore-scripts --global=false --prefix=.', { stdio: 'inherit' });
}
