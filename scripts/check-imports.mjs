// Checks that imports run one way: see the layout in docs/architecture.md.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Each may import from those before it. `*` stands for the files that lie directly in src/, but index.ts. */
const LAYERS =
  '* telemetry tables values comparators rules model snapshot scoring search repair store checkpoints cycle jobs library index'.split(
    ' ',
  );
const OPEN_TO_FRONTS = ['*', 'telemetry', 'tables', 'library', 'index'];
const FRONTS = { http: OPEN_TO_FRONTS, cli: [...OPEN_TO_FRONTS, 'http'] };
const RELATIVE_IMPORT = /\b(?:from|import)\s*\(?\s*'(\.\.?\/[^']+)'/g;

const root = fileURLToPath(new URL('..', import.meta.url));

function partOf(path) {
  const [top, name, ...deeper] = path.split('/');
  if (top !== 'src') return top;
  if (deeper.length > 0) return name;
  return name.startsWith('index.') ? 'index' : '*';
}

function allowedIn(part) {
  if (part === 'console') return [];
  return FRONTS[part] ?? (LAYERS.includes(part) ? LAYERS.slice(0, LAYERS.indexOf(part)) : undefined);
}

function faultsOf(file) {
  const part = partOf(file);
  const allowed = allowedIn(part);
  if (!allowed) return [`${file}: src/${part}/ has no place in the order. Give it one in scripts/check-imports.mjs.`];
  return [...readFileSync(root + file, 'utf8').matchAll(RELATIVE_IMPORT)]
    .map(([, specifier]) => posix.join(posix.dirname(file), specifier))
    .filter((target) => partOf(target) !== part && !allowed.includes(partOf(target)))
    .map((target) => `${file} may not import ${target}.`);
}

const faults = ['src', 'console']
  .flatMap((folder) =>
    readdirSync(root + folder, { recursive: true }).map((name) => `${folder}/${name.replaceAll('\\', '/')}`),
  )
  .filter((file) => /(?<!\.test)\.tsx?$/.test(file))
  .flatMap(faultsOf);
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
