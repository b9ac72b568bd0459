// Builds dist/: the TypeScript source, the WebAssembly kernel and the console.
//   build.mjs [source] [kernel] [console]     with no names, all of them
import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const dist = join(root, 'dist');
const BUILT_BY_OTHER_STEPS = ['kernel.wasm', 'kernel-relaxed.wasm', 'console'];

function run(packageName, command, args) {
  const folder = join(root, 'node_modules', packageName);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  execFileSync(process.execPath, [join(folder, bin[command]), ...args], { cwd: root, stdio: ['ignore', 2, 2] });
}

/** Only what index.ts exports is public, so no other declaration is shipped. */
function dropPrivateDeclarations() {
  const reached = new Set([join(dist, 'index.d.ts')]);
  for (const file of reached) {
    for (const [, path] of readFileSync(file, 'utf8').matchAll(/(?:from |import\()['"](\.[^'"]+)\.js['"]/g))
      reached.add(join(dirname(file), `${path}.d.ts`));
  }
  for (const name of readdirSync(dist, { recursive: true })) {
    if (name.endsWith('.d.ts') && !reached.has(join(dist, name))) rmSync(join(dist, name));
  }
}

const steps = {
  source() {
    mkdirSync(dist, { recursive: true });
    for (const name of readdirSync(dist)) {
      if (!BUILT_BY_OTHER_STEPS.includes(name)) rmSync(join(dist, name), { recursive: true });
    }
    run('typescript', 'tsc', []);
    dropPrivateDeclarations();
    chmodSync(join(dist, 'cli/main.js'), 0o755);
  },
  kernel() {
    for (const config of ['asconfig.json', 'relaxed.asconfig.json'])
      run('assemblyscript', 'asc', ['--config', `kernel/${config}`]);
  },
  console: () => run('vite', 'vite', ['build', 'console', '--logLevel', 'warn']),
};

const wanted = process.argv.slice(2);
try {
  for (const name of wanted.length > 0 ? wanted : Object.keys(steps)) {
    if (!Object.hasOwn(steps, name)) throw new Error(`"${name}" is none of ${Object.keys(steps).join(', ')}.`);
    steps[name]();
  }
} catch (error) {
  console.error(`The build failed: ${error.message}`);
  process.exit(1);
}
