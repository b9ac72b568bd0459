// Writes test/fixtures/stored/VERSION/: a dump of a database in use, and what it must give in every later version.
// Run it before a release, after a build. It needs PostgreSQL's programs. Never remake a released version's fixture.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runnerImport } from 'vite';
import { open } from '../dist/index.js';
import { resolveSettings } from '../dist/core/settings.js';
import { openDatabase } from '../dist/store/open-database.js';

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const importTypeScript = async (path) => (await runnerImport(inProject(path), { configFile: false })).module;
const { FIELDS, RULES, inventRows } = await importTypeScript('test/support/invented-rows.ts');
const { postgresProgram, startPostgres } = await importTypeScript('test/support/postgres.ts');
const { exportedLists, groupsOf, publicRelations } = await importTypeScript('test/stored-format/observe.ts');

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
  const dump = execFileSync(postgresProgram('pg_dump'), [...flags, url], { encoding: 'utf8' });
  return dump.replace(/^(--.*|\\(un)?restrict .*|SET transaction_timeout.*|)\n/gm, '');
}

async function filesOf(place) {
  const [loom, database] = [await open(place), await openDatabase(resolveSettings(place, {}))];
  try {
    for (const plan of GROUPS) await fill(loom, plan);
    await loom.domains.pause('paused');
    const [live, revoked] = [await loom.keys.create('default'), await loom.keys.create('paused')];
    await loom.keys.revoke(revoked.id);

    const facts = { liveKey: live.secret, revokedKey: revoked.secret, relations: await publicRelations(database) };
    const files = {
      'dump.sql': dumpOf(place.databaseUrl),
      'facts.json': `${JSON.stringify(facts, null, 2)}\n`,
      'lists.txt': await exportedLists(loom),
    };
    for (const { group } of await groupsOf(loom)) await group.cycle({ full: true });
    return { ...files, 'lists-after-cycle.txt': await exportedLists(loom) };
  } finally {
    await Promise.all([loom.close(), database.close()]);
  }
}

const { version } = JSON.parse(readFileSync(inProject('package.json'), 'utf8'));
const folder = inProject(`test/fixtures/stored/${version}`);
const data = mkdtempSync(join(tmpdir(), 'matchloom-fixture-'));
const server = await startPostgres();
try {
  const files = await filesOf({ data, databaseUrl: await server.createDatabase() });
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  console.log(`Wrote ${folder}`);
} finally {
  await server.stop();
  rmSync(data, { recursive: true, force: true });
}
