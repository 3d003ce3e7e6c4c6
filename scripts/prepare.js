// npm runs this before packing, and when it installs polycert from a git URL or a folder. It also runs it after a
// plain install of the checkout's own dependencies, which should not need a compiler.
import { execSync } from 'node:child_process';
import { realpathSync } from 'node:fs';

const { npm_command: command = '', npm_config_global: global, npm_config_local_prefix: project = '.' } = process.env;
const isOwnInstall = !['pack', 'publish'].includes(command) && !global && realpathSync(project) === realpathSync('.');

// Standard output is left to npm, since scripts read the tarball's name from it.
if (!isOwnInstall) execSync('npm run --silent build', { stdio: ['ignore', 2, 2] });
