// Installs this working tree as users do, outside it, and uses what was installed. It needs git and the npm registry.
//   check.mjs [tarball] [git]     with no names, both
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { Installation } from './installation.mjs';

const root = fileURLToPath(new URL('../..', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'matchloom-package-'));
const repository = join(scratch, 'repository');
// Neither the npm that runs this script nor the user's own matchloom may pass settings down.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(MATCHLOOM_|npm_(?!config_)|npm_config_local_prefix)/.test(name)),
);

function run(cwd, program, ...args) {
  return execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
}

/** A copy, so that uncommitted work is tried too, and this tree's dist/ is left alone. */
function commitWorkingTree() {
  for (const file of run(root, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0')) {
    if (file && existsSync(join(root, file))) cpSync(join(root, file), join(repository, file));
  }
  const git = (...args) => run(repository, 'git', '-c', 'user.name=test', '-c', 'user.email=test@invalid', ...args);
  git('init', '--quiet');
  git('add', '--all');
  git('commit', '--quiet', '--no-gpg-sign', '--no-verify', '--message', 'The working tree');
}

const sources = {
  tarball() {
    symlinkSync(join(root, 'node_modules'), join(repository, 'node_modules'));
    const [{ filename }] = JSON.parse(run(repository, 'npm', 'pack', '--json', '--pack-destination', scratch));
    return join(scratch, filename);
  },
  git: () => `git+${pathToFileURL(repository).href}`,
};

function install(name, source) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  // With --engine-strict, a dependency that wants a newer Node than this one is an error.
  run(folder, 'npm', 'install', '--engine-strict', '--prefer-offline', '--no-audit', '--no-fund', source);
  return new Installation(root, folder, env);
}

try {
  commitWorkingTree();
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(sources)) {
    assert(Object.hasOwn(sources, name), `"${name}" is neither tarball nor git.`);
    const installation = install(name, sources[name]());
    installation.holdsOnlyWhatItNeeds();
    installation.storesWhatItMatches();
    installation.servesStrictTypeScript();
    await installation.servesListsAndConsole();
    console.log(`Installed from ${name}: match, a stored cycle, a TypeScript program and serve all work.`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
