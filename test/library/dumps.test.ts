import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { type Group, type Model, open } from '../../src/index.js';
import { CommandLine } from '../cli/command-line.js';
import { expectProblem, startServer } from '../http/test-server.js';
import { describeOnPostgres, embeddedIn, scratchDirectories } from '../support/databases.js';
import { all, listBytes, members, MODEL, openForSuite } from './invented.js';

const newFolder = scratchDirectories();
const FIXTURES = new URL('../fixtures/dumps/', import.meta.url);

const FITTED = {
  fields: [
    { column: 'age', compare: 'number' },
    { column: 'about', compare: 'text' },
  ],
  topK: 12,
} satisfies Model;
const BY_ROLE = {
  ...FITTED,
  partition: { column: 'role', left: 'learner', right: 'coach' },
  balance: 1,
} satisfies Model;

const bytesOf = async (pieces: AsyncIterable<Uint8Array>) => Buffer.concat(await all(pieces));
const assignmentOf = async (group: Group, round?: string) =>
  (await bytesOf(group.exportAssignment({ round }))).toString();

/** A dump of these lines, with a checksum that fits. */
function sealed(lines: string[]): Buffer {
  const text = lines.map((line) => `${line}\n`).join('');
  return Buffer.from(
    `${text}${JSON.stringify({ type: 'end', sha256: createHash('sha256').update(text).digest('hex') })}\n`,
  );
}

async function grow(group: Group, model: Model): Promise<Group> {
  await group.import({ left: members(0, 40), model });
  await group.cycle();
  await group.import({ left: members(40, 60) });
  return group;
}

describeOnPostgres('dump and load', (databases) => {
  const suite = openForSuite(databases);
  const copyOf = async (group: Group) => {
    const copy = suite.newGroup();
    await suite.loom.load(group.dump(), { as: copy.name });
    return copy;
  };

  test('a grown group goes from the embedded database to a server with the same lists and assignments', async () => {
    const embedded = await open({ ...(await embeddedIn(newFolder())), threads: 1 });
    onTestFinished(() => embedded.close());
    const source = await grow(embedded.group('club', { domain: 'acme' }), BY_ROLE);
    await source.exclude([['m1', 'm3']], { reason: 'blocked', hiddenFrom: 'matched' });
    await source.exclude([['m2', 'm6']], { expiresAt: new Date('2999-01-01') });
    await source.exclude([['m4', 'm6']], { expiresAt: new Date('2001-01-01') });
    await source.assign({ round: 'spring' });
    await source.assign({});
    await source.removeNodes(['m9'], { side: 'right' });
    await source.cycle();
    await source.setFeed(true);
    const odd = `{"role": "learner", "about": "line\\nbreak \\u2028 😀 ${'é'.repeat(9000)}", "code": 12345678901234567890.10}`;
    await source.putNode('a "quoted"\\ id', odd);
    await embedded.group('empty', { domain: 'acme' }).setModel({});
    const { prefix } = await embedded.keys.create('acme');

    const dump = await bytesOf(embedded.dump({ domain: 'acme' }));
    expect(dump.toString()).not.toContain(prefix);
    expect(await suite.loom.load(dump, { domain: 'moved' })).toMatchObject([
      { name: 'club', nodes: 60, assignments: 2, hasFit: true },
      { name: 'empty', nodes: 0, hasFit: false },
    ]);
    expect((await bytesOf(suite.loom.dump({ domain: 'moved' }))).toString()).toBe(dump.toString());

    const copy = suite.loom.group('club', { domain: 'moved' });
    expect((await copy.matches('m1')).matches).toEqual([]);
    for (const group of [source, copy]) await group.cycle();
    expect(await listBytes(copy)).toBe(await listBytes(source));
    expect(await copy.nodes()).toEqual(await source.nodes());
    expect(await copy.exclusions()).toEqual(await source.exclusions());
    expect((await copy.status()).fittedModel).toEqual((await source.status()).fittedModel);
    expect((await copy.changes()).changes.length).toBeGreaterThan(0);
    for (const round of [undefined, 'spring'])
      expect(await assignmentOf(copy, round)).toBe(await assignmentOf(source, round));

    // What the dump's fit saved.
    await copy.cycle({ refit: true });
    expect(await listBytes(copy)).not.toBe(await listBytes(source));
    // With one connection, a load must not hold it while it waits for the dump.
    expect(await embedded.load(source.dump(), { as: 'again' })).toHaveLength(1);
  });

  test.each<[string, (group: Group) => Promise<unknown>]>([
    ['has outgrown its fit', (group) => group.import({ left: members(60, 90) })],
    ['is erasing a node', (group) => group.removeNodes(['m3'], { erase: true })],
    ['has a new model', (group) => group.setModel({ ...FITTED, topK: 5 })],
    [
      'was rolled back',
      (group) =>
        group
          .setModel({})
          .then(() => group.cycle())
          .then(() => group.rollback()),
    ],
  ])("the next cycle of a group that %s gives the source's lists", async (_, change) => {
    const source = await grow(suite.newGroup(), { ...FITTED, balance: 0.5 });
    await change(source);
    const copy = await copyOf(source);
    for (const group of [source, copy]) await group.cycle();
    expect(await listBytes(copy)).toBe(await listBytes(source));
  });

  test('a dump holds nothing of an erased node, and loads, before and after the cycle of the erasure', async () => {
    const source = await grow(suite.newGroup(), { ...MODEL, balance: 1, assign: { keep: [['m13', 'm17']] } });
    await source.assign({ round: 'spring' });
    await source.removeNodes(['m13'], { erase: true });
    expect((await bytesOf(source.dump())).toString()).not.toContain('m13');
    const early = await copyOf(source);
    await source.cycle();
    for (const copy of [early, await copyOf(source)]) {
      await copy.cycle();
      expect(await listBytes(copy)).toBe(await listBytes(source));
      expect(await assignmentOf(copy)).toBe(await assignmentOf(source));
    }
  });

  test('an erasure stops a run that began after the node was deleted, whose fit may still hold its words', async () => {
    const group = await grow(suite.newGroup(), FITTED);
    await group.removeNodes(['m13']);
    await databases
      .server()
      .asSuperuser(
        `insert into matchloom.assignment_runs (group_id, lock, alive_until) values ('${(await group.status()).id}', 1, 'infinity')`,
        suite.place.databaseUrl,
      );
    await group.removeNodes(['m13'], { erase: true });
    await group.cycle();
    expect((await group.assignment()).run).toMatchObject({ error: { message: expect.stringContaining('erased') } });
  });

  test('an erasure leaves the pair of a newcomer who has the same id', async () => {
    const group = await grow(suite.newGroup(), MODEL);
    await group.assign({ round: 'spring' });
    await group.removeNodes(['m13'], { erase: true });
    await group.import({ left: members(13, 14) });
    await group.assign({ round: 'autumn' });
    const autumn = await assignmentOf(group);
    expect(autumn).toContain('m13');
    expect(await assignmentOf(await copyOf(group))).toBe(autumn);
    await group.cycle();
    expect(await assignmentOf(group)).toBe(autumn);
    expect(await assignmentOf(group, 'spring')).not.toContain('m13');
  });

  test("before its first cycle, a copy searches and assigns under the source's fit", async () => {
    const source = await grow(suite.newGroup(), BY_ROLE);
    const copy = await copyOf(source);
    const visitor = { age: 33, about: 'boats moors' };
    expect(await copy.search(visitor)).toEqual(await source.search(visitor));
    expect((await copy.assign()).rows).toEqual((await source.assign()).rows);
  });

  test('a followed table is dumped as it stands, and its copy follows nothing', async () => {
    const write = (statement: string) =>
      databases.server().asSuperuser(`set role matchloom; ${statement}`, suite.place.databaseUrl);
    await write(
      `create schema app; create table app.users as select n as id, 'chess' as club, n as age from generate_series(1, 5) n`,
    );
    const source = suite.newGroup();
    await source.setModel(MODEL);
    await source.follow('app.users', { id: 'id' });
    await source.cycle();
    await write('update app.users set age = age * age');
    const copy = await copyOf(source);
    for (const group of [source, copy]) await group.cycle();
    expect(await listBytes(copy)).toBe(await listBytes(source));
    expect((await copy.status()).follows).toEqual([]);
  });

  test('a node that its partition could not move stays, and replaces no other', async () => {
    const source = suite.newGroup();
    await source.import({
      left: [{ id: 'a', role: 'coach', age: 1 }],
      right: [{ id: 'a', role: 'coach', age: 2 }],
      model: { fields: [] },
    });
    await source.setModel({ fields: [], partition: BY_ROLE.partition });
    const copy = await copyOf(source);
    for (const side of ['left', 'right'] as const)
      expect(await copy.getNode('a', { side })).toEqual(await source.getNode('a', { side }));
  });

  test('a dump that is cut short, damaged or too new is refused, and nothing is stored', async () => {
    for (const name of ['one', 'two']) await grow(suite.loom.group(name, { domain: 'whole' }), FITTED);
    const dump = await bytesOf(suite.loom.dump({ domain: 'whole' }));
    const lines = dump.toString().split('\n').slice(0, -2);
    const refusal = (bytes: Uint8Array, as?: string) =>
      suite.loom.load(bytes, { domain: 'refused', as }).then(
        () => 'loaded',
        ({ code }) => code,
      );

    for (let at = 50; at < dump.length - 1; at += 211) {
      expect([at, await refusal(dump.subarray(0, at))]).toEqual([at, 'damaged-dump']);
      expect([at, await refusal(dump.with(at, dump[at] ^ 1))]).toEqual([at, 'damaged-dump']);
    }
    const damaged = [
      Buffer.from(`${lines.join('\n')}\n`),
      Buffer.concat([dump, dump]),
      sealed([...lines, lines.at(-1)!]),
      sealed([...lines, '{"type":"node","side":"up","referenceId":"x","metadata":{}}']),
      sealed([...lines, '{"type":"node",']),
      sealed([...lines, '{"type":"place","referenceId":"m1"}']),
      sealed([...lines, '{"type":"key"}']),
      sealed(lines.toSpliced(1, 1)),
    ];
    for (const bytes of damaged) expect(await refusal(bytes)).toBe('damaged-dump');
    expect(await refusal(gzipSync(dump).subarray(0, 900))).toBe('damaged-file');
    expect(await refusal(sealed(lines.with(0, '{"format":"matchloom-dump","version":2}')))).toBe('dump-too-new');
    for (const text of ['', 'id,age\na,3\n', 'x'.repeat(5000)])
      expect(await refusal(Buffer.from(text))).toBe('not-a-dump');
    expect(await refusal(dump, 'one name')).toBe('bad-argument');
    await expect(suite.loom.domains.get('refused')).rejects.toMatchObject({ code: 'no-such-domain' });

    await suite.loom.group('two', { domain: 'refused' }).setModel({});
    expect(await refusal(dump)).toBe('group-exists');
    expect(await suite.loom.groups({ domain: 'refused' })).toMatchObject([{ name: 'two', nodes: { left: 0 } }]);

    async function* inCrumbs() {
      for (let at = 0; at < dump.length; at += 7) yield dump.subarray(at, at + 7);
    }
    expect(await suite.loom.load(inCrumbs(), { domain: 'crumbs' })).toMatchObject([{ nodes: 60 }, { nodes: 60 }]);
  });

  test.each(readdirSync(FIXTURES))(
    'the dump of format %s gives the lists and the assignment that it did',
    async (version) => {
      const stored = (name: string) => readFileSync(new URL(`${version}/${name}`, FIXTURES));
      const group = suite.newGroup();
      await suite.loom.load(stored('dump.jsonl'), { as: group.name });
      await group.cycle();
      expect(await listBytes(group)).toBe(stored('lists.csv').toString());
      expect(await assignmentOf(group)).toBe(stored('assignment.csv').toString());
    },
  );

  test('over HTTP and in a terminal', async () => {
    const source = await grow(suite.loom.group('club', { domain: 'fronts' }), FITTED);
    const dump = (await bytesOf(source.dump())).toString();
    const server = await startServer(suite.loom);
    onTestFinished(() => server.close());
    const { secret: key } = await suite.loom.keys.create('fronts', { scope: 'read' });
    for (const path of ['groups/club/dump', 'dump'])
      expect((await server.send('GET', `/v1/domains/fronts/${path}`, { key })).text).toBe(dump);
    expectProblem(await server.send('GET', '/v1/domains/fronts/groups/clubb/dump'), 404, 'no group');
    expectProblem(await server.send('GET', '/v1/domains/frontz/dump'), 404, 'no domain');

    const post = (query: string, body: string | Buffer) =>
      server.send('POST', `/v1/domains/fronts/load${query}`, { body, type: 'application/x-ndjson' });
    expectProblem(await post('', dump), 409, 'already');
    expectProblem(await post('', 'id,age\n'.repeat(100_000)), 400, 'does not start');
    expect(await post('?as=posted', gzipSync(dump))).toMatchObject({
      status: 201,
      json: { groups: [{ name: 'posted', nodes: 60 }] },
    });

    const cli = new CommandLine(newFolder(), suite.place);
    await cli.output('dump club --domain fronts -o club.jsonl');
    expect(cli.read('club.jsonl')).toBe(dump);
    expect(await cli.output('load - --domain piped', dump)).toContain('club: loaded 60 nodes');
    expect(await cli.output('status --all-domains')).toMatch(/fronts +club +60.*piped +club +60/s);
  });
});
