// Builds dist/: the TypeScript source, the WebAssembly kernel and the console.
//   build.mjs [source] [kernel] [console]     with no names, all of them
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

function run(packageName, command, args) {
  const folder = join(root, 'node_modules', packageName);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  execFileSync(process.execPath, [join(folder, bin[command]), ...args], { cwd: root, stdio: ['ignore', 2, 2] });
}

const steps = {
  source() {
    run('typescript', 'tsc', []);
    if (existsSync(join(root, 'dist/cli/main.js'))) chmodSync(join(root, 'dist/cli/main.js'), 0o755);
  },
  kernel() {
    if (existsSync(join(root, 'kernel/asconfig.json')))
      run('assemblyscript', 'asc', ['--config', 'kernel/asconfig.json']);
  },
  console() {
    if (existsSync(join(root, 'console/index.html'))) run('vite', 'vite', ['build', 'console', '--logLevel', 'warn']);
  },
};

const wanted = process.argv.slice(2);
try {
  for (const name of wanted.length > 0 ? wanted : Object.keys(steps)) steps[name]();
} catch (error) {
  console.error(`The build failed: ${error.message}`);
  process.exit(1);
}
