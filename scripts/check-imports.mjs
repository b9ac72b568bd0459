// Checks that each folder imports only what is listed for it: see the layout in docs/architecture.md.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';

/** By folder under src/. A folder may also import from itself, and from core/. */
const MAY_IMPORT = {
  core: '',
  telemetry: '',
  lists: '',
  files: 'lists',
  values: '',
  comparators: 'values',
  rules: 'values comparators',
  model: 'values comparators rules',
  snapshot: 'lists values comparators rules model',
  scoring: 'lists comparators rules model snapshot',
  search: 'lists comparators rules model snapshot scoring',
  repair: 'lists snapshot scoring search',
  balance: 'lists model snapshot search',
  assign: 'lists comparators rules model snapshot scoring search',
  link: 'lists values comparators snapshot scoring search',
  learn: 'snapshot scoring search',
  store: 'telemetry lists model',
  checkpoints: 'store',
  loading: 'balance model snapshot search store',
  cycle: 'balance lists values model snapshot scoring search repair store checkpoints loading',
  jobs: 'telemetry store loading cycle',
  library:
    'balance assign link learn telemetry lists files values comparators rules model snapshot scoring search store loading cycle jobs',
  'index.ts': 'comparators rules model library',
  http: 'library files/write',
  cli: 'library files/write http',
};
const RELATIVE_IMPORT = /\b(?:from|import)\s*\(?\s*'(\.\.?\/[^']+)'/g;
const TYPE_IMPORT = /^(?:import|export) type [^;=]+ from '[^']+';/gm;

const root = fileURLToPath(new URL('..', import.meta.url));

/** The paths under which a file's imports must lie. */
function allowedIn(file) {
  const [top, folder] = file.split('/');
  if (top === 'console') return ['console/'];
  if (!Object.hasOwn(MAY_IMPORT, folder)) return undefined;
  return `${folder} core ${MAY_IMPORT[folder]}`.split(' ').map((name) => `src/${name}/`);
}

function faultsOf(file) {
  const allowed = allowedIn(file);
  if (!allowed) return [`${file}: its folder is not listed. Add it to scripts/check-imports.mjs.`];
  const text = readFileSync(root + file, 'utf8');
  // The console shares the server's types, and none of its code.
  const checked = file.startsWith('console/') ? text.replaceAll(TYPE_IMPORT, '') : text;
  return [...checked.matchAll(RELATIVE_IMPORT)]
    .map(([, specifier]) => posix.join(posix.dirname(file), specifier))
    .filter((target) => !allowed.some((path) => target.startsWith(path)))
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
