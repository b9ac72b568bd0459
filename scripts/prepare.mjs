// Installs what is missing, then builds. `npm start`, `npm test` and an install from a git URL all begin here.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const { npm_command: npmCommand, npm_execpath: npmPath } = process.env;

function run(program, args) {
  // Standard output is left to the caller: `npm pack --json` prints its result there.
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: ['ignore', 2, 2] });
  if (error) console.error(`Cannot run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

function install() {
  console.error('Installing dependencies…');
  // The npm that runs this script passes its own settings down, such as --global, so each is set back.
  // With --ignore-scripts, this install does not run this script again.
  const args = ['install', '--prefix', root, '--global=false', '--location=project', '--dry-run=false'];
  args.push('--include=dev', '--include=optional', '--no-save', '--ignore-scripts');
  args.push('--no-audit', '--no-fund', '--loglevel=error');
  if (npmPath?.endsWith('npm-cli.js')) run(process.execPath, [npmPath, ...args]);
  else run('npm', args);
}

// `npx matchloom` in this folder runs the script before every command.
if (npmCommand === 'exec' && existsSync(join(root, 'dist/cli/main.js'))) process.exit(0);

const { dependencies, devDependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const needed = Object.keys({ ...dependencies, ...devDependencies });
if (!needed.every((name) => existsSync(join(root, 'node_modules', name, 'package.json')))) install();

run(process.execPath, [join(root, 'scripts/build.mjs')]);
