// Writes what test/fixtures/stored/ lacks of a version: dumps of databases in use, and what each must give later.
//   make-stored-fixture.mjs [CHECKOUT]
// CHECKOUT is a built checkout of that version; by default, this one. It needs PostgreSQL's programs.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { brotliCompressSync, constants } from 'node:zlib';
import { runnerImport } from 'vite';

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const importTypeScript = async (path) => (await runnerImport(inProject(path), { configFile: false })).module;
const { FIELDS, RULES, inventRows } = await importTypeScript('test/support/invented-rows.ts');
const { postgresProgram, startPostgres } = await importTypeScript('test/support/postgres.ts');
const { exportedLists, groupsOf, publicRelations } = await importTypeScript('test/stored-format/observe.ts');
const { FAULTS_OF } = await importTypeScript('test/stored-format/faulty-groups.ts');

const checkout = resolve(process.argv[2] ?? inProject(''));
const { open } = await import(pathToFileURL(join(checkout, 'dist/index.js')).href);
const { version } = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8'));

const NODES = 40;
const isWish = ({ rule, km }) => rule === 'among' || rule === 'between' || typeof km === 'string';
const oneOfEach = (rules) => rules.filter(({ rule }, at) => rules.findIndex((other) => other.rule === rule) === at);
const age = { column: 'age', compare: 'number' };

/** Between them, every comparator and rule, with the scales left to the fit. */
const GROUPS = [
  { name: 'fields', model: { fields: FIELDS.map(({ scale: _scale, ...field }) => field) } },
  { name: 'rules', model: { fields: [age], rules: oneOfEach(RULES.filter((rule) => !isWish(rule))) } },
  { name: 'wishes', domain: 'paused', bipartite: true, model: { fields: [], rules: RULES.filter(isWish) } },
  { name: 'inferred', domain: 'paused', model: {}, columns: ['id', 'kind', 'tags', 'age', 'day'] },
];

/** Rows with only the columns that the group reads, to keep the dump small. */
function rowsFor({ model, columns }, seed, count) {
  const isRead = (name) => columns?.includes(name) ?? (name === 'id' || JSON.stringify(model).includes(`"${name}"`));
  return inventRows(seed, count, { variety: 4, blanks: 0.08 }).map((row) =>
    Object.fromEntries(
      Object.entries(row).flatMap(([name, cell]) => (isRead(name) ? [[name, cell.slice(0, 120)]] : [])),
    ),
  );
}

/** Leaves a full and an incremental cycle in the group's history, and pending changes of every kind. */
async function fill(loom, plan) {
  const group = loom.group(plan.name, { domain: plan.domain });
  const [{ id: _a, ...first }, { id: _b, ...second }] = rowsFor(plan, 3, 2);
  const listedPair = async (skip) => {
    for await (const { referenceId, matches } of group.export())
      if (matches.length > 0 && skip-- === 0) return [referenceId, matches[0].referenceId];
    throw new Error(`The group ${plan.name} has too few matches.`);
  };

  const right = plan.bipartite ? rowsFor(plan, 2, NODES / 2) : undefined;
  await group.import({ left: rowsFor(plan, 1, NODES), right, model: { ...plan.model, topK: 3 } });
  await group.cycle();
  const lifted = await listedPair(0);
  await group.exclude([lifted, await listedPair(2)]);
  await group.removeNodes(['n30']);
  await group.cycle();

  await group.exclude([await listedPair(4)]);
  await group.allow([lifted]);
  await group.putNode('new ü 😀', first);
  await group.putNode('n20', second);
  await group.removeNodes([(await listedPair(6))[1]], { side: plan.bipartite ? 'right' : 'left' });
}

/** Plain SQL that either database runs as one query: no comments, and none of psql's own commands. */
function dumpOf(url) {
  const flags = ['--schema=matchloom', '--no-owner', '--rows-per-insert=1000'];
  const dump = execFileSync(postgresProgram('pg_dump'), [...flags, url], { encoding: 'utf8', maxBuffer: 2 ** 28 });
  return dump.replace(/^(--.*|\\(un)?restrict .*|SET transaction_timeout.*|)\n/gm, '');
}

/** Smaller groups are searched exactly, whatever their model asks. */
async function fillLsh(loom) {
  const group = loom.group('lsh');
  const rowOf = (n) => ({ id: `${n}`, x: (n * n) % 101, y: (n * 37) % 103, z: (n * 11) % 107 });
  const fields = [
    { column: ['x', 'y'], compare: 'geo' },
    { column: 'z', compare: 'number' },
  ];
  const left = Array.from({ length: 20_000 }, (_, n) => ({ ...rowOf(n), x: rowOf(n).x / 10, y: rowOf(n).y / 10 }));
  await group.import({ left, model: { fields, topK: 1, search: 'lsh', recall: 0.5 } });
  if ((await group.cycle()).search !== 'lsh') throw new Error('The group was searched exactly.');
  await group.removeNodes(['7']);
}

/** By the end of its folder's name, what fills a database. It may give facts to keep. */
const SCENES = {
  '': async (loom) => {
    for (const plan of GROUPS) await fill(loom, plan);
    await loom.domains.pause('paused');
    const [live, revoked] = [await loom.keys.create('default'), await loom.keys.create('paused')];
    await loom.keys.revoke(revoked.id);
    return { liveKey: live.secret, revokedKey: revoked.secret };
  },
  '-lsh': fillLsh,
  ...(FAULTS_OF[version] && { '-faults': FAULTS_OF[version] }),
};

async function filesOf(scene, server, data) {
  const databaseUrl = await server.createDatabase();
  const superuser = { query: (sql) => server.asSuperuser(sql, databaseUrl) };
  const loom = await open({ data, databaseUrl });
  try {
    const facts = { ...(await scene(loom, superuser)), relations: await publicRelations(superuser) };
    const files = {
      'dump.sql': dumpOf(databaseUrl),
      'facts.json': `${JSON.stringify(facts, (key, value) => (key === 'rows' ? Number(value) : value), 2)}\n`,
      'lists.txt': await exportedLists(loom),
    };
    if (scene !== SCENES['']) return files;
    for (const { group } of await groupsOf(loom)) await group.cycle({ full: true });
    return { ...files, 'lists-after-cycle.txt': await exportedLists(loom) };
  } finally {
    await loom.close();
  }
}

const COMPRESSED_FROM_BYTES = 160_000;
const data = mkdtempSync(join(tmpdir(), 'matchloom-fixture-'));
const server = await startPostgres();
try {
  for (const [suffix, scene] of Object.entries(SCENES)) {
    const folder = inProject(`test/fixtures/stored/${version}${suffix}`);
    if (existsSync(folder)) continue;
    const files = await filesOf(scene, server, data);
    mkdirSync(folder, { recursive: true });
    for (const [name, text] of Object.entries(files)) {
      if (text.length < COMPRESSED_FROM_BYTES) writeFileSync(join(folder, name), text);
      else
        writeFileSync(
          join(folder, `${name}.br`),
          brotliCompressSync(text, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }),
        );
    }
    console.log(`Wrote ${folder}`);
  }
} finally {
  await server.stop();
  rmSync(data, { recursive: true, force: true });
}
