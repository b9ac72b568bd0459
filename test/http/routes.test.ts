import { afterAll, beforeAll, expect, test } from 'vitest';
import * as answers from '../../src/http/schemas/answers.js';
import { type Matchloom, type Model, open } from '../../src/index.js';
import { bruteForce } from '../support/brute-force.js';
import { describeOnBothDatabases } from '../support/databases.js';
import { expectProblem, type Sending, startServer, type TestServer } from './test-server.js';

const GROUPS = '/v1/domains/default/groups';
const MODEL: Model = {
  fields: [
    { column: 'city', compare: 'category' },
    { column: 'age', compare: 'number', scale: 20 },
  ],
};
const ROWS = [
  { id: 'a', city: 'Oslo', age: 30 },
  { id: 'b', city: 'Oslo', age: 32 },
  { id: 'c', city: 'Lima', age: 35 },
  { id: 'd', city: 'Lima', age: 90 },
];

const withDates = (text: string) =>
  JSON.parse(text, (key, value) => (/(At|Since)$/.test(key) && value ? new Date(value) : value));

describeOnBothDatabases('the routes', (databases) => {
  let loom: Matchloom;
  let server: TestServer;
  let made = 0;
  beforeAll(async () => (server = await startServer((loom = await open(await databases.create())))));
  afterAll(async () => {
    await server.close();
    await loom.close();
  });

  /** Makes a group, and gives a sender for the paths below it. */
  async function newGroup(model = MODEL, rows: object[] = []) {
    const url = `${GROUPS}/g${++made}`;
    const send = (method: string, path = '', sending?: Sending) => server.send(method, url + path, sending);
    expect((await send('PUT', '', { body: { model } })).status).toBe(201);
    if (rows.length > 0) {
      await send('POST', '/nodes', { body: rows });
      await send('POST', '/cycles');
    }
    return send;
  }

  async function allPages(path: string, key: string, send = server.send) {
    const items = [];
    for (let cursor = ''; cursor !== null;) {
      const { json } = await send('GET', `${path}?limit=2&cursor=${cursor}`);
      expect(json[key].length).toBeLessThanOrEqual(2);
      items.push(...json[key]);
      cursor = json.next;
    }
    return items;
  }

  test('a group is made, given a new model, read and deleted', async () => {
    const send = await newGroup(MODEL, ROWS);
    expect(await send('PUT', '', { body: {} })).toMatchObject({ status: 200, json: { model: MODEL, fresh: true } });
    const changed = await send('PUT', '', { body: { model: { topK: 1 } } });
    expect(changed.json).toMatchObject({ model: { topK: 1 }, fresh: false, nodes: { left: 4, right: 0 } });
    const status = withDates((await send('GET')).text);
    expect(answers.group.parse(status)).toEqual(status);

    expect(await send('DELETE')).toMatchObject({ status: 204, text: '' });
    for (const method of ['GET', 'DELETE']) expectProblem(await send(method), 404, 'no group');
    expect(await send('PUT')).toMatchObject({ status: 201, json: { model: {} } });
  });

  test('groups, nodes and cycles come in pages', async () => {
    const names = ['Z', 'a/b', 'é', '～', '😀'];
    for (const name of names) await server.send('PUT', `/v1/domains/paged/groups/${encodeURIComponent(name)}`);
    expect((await allPages('/v1/domains/paged/groups', 'groups')).map(({ name }) => String(name)).sort()).toEqual(
      names.sort(),
    );

    const send = await newGroup(MODEL, ROWS);
    expect((await allPages('/nodes', 'nodes', send)).map((node) => node.referenceId)).toEqual(['a', 'b', 'c', 'd']);
    expect((await send('GET', '/nodes?createdAfter=2001-01-01T00:00:00%2B02:00')).json.nodes).toHaveLength(4);
    expect((await send('GET', '/nodes?createdAfter=2999-01-01')).json).toEqual({ nodes: [], next: null });

    await send('POST', '/cycles', { body: '' });
    const started = await send('POST', '/cycles', { body: { full: true } });
    expect((await allPages('/cycles', 'cycles', send)).map(({ kind }) => kind)).toEqual(['full', 'idle', 'full']);
    expect(started.status).toBe(202);
    expect((await server.send('GET', started.headers.location!)).json).toMatchObject({ id: started.json.id, nodes: 4 });
    expectProblem(await send('GET', '/cycles/none'), 404, 'no cycle');
  });

  test('a node is put, replaced whole, read and deleted, on its side', async () => {
    const send = await newGroup({ ...MODEL, matchType: 'bipartite' });
    const put = (path: string, metadata: object) => send('PUT', path, { body: { metadata } });
    expect((await put('/nodes/a', { city: 'Oslo', age: 3 })).status).toBe(201);
    expect((await put('/nodes/a?side=right', { city: 'Lima' })).status).toBe(201);
    expect((await put('/nodes/a', { city: null })).status).toBe(200);
    expect((await send('GET', '/nodes/a')).json).toEqual({
      referenceId: 'a',
      side: 'left',
      metadata: { city: null },
      createdAt: expect.stringMatching(/Z$/),
    });
    expect((await send('DELETE', '/nodes/a')).status).toBe(204);
    for (const method of ['GET', 'DELETE']) expectProblem(await send(method, '/nodes/a'), 404, 'no left node "a"');
    expect((await send('GET', '/nodes/a?side=right')).json.metadata).toEqual({ city: 'Lima' });
  });

  test('any id and any column survive the trip', async () => {
    const ids = ['a/b', 'a/matches', '100%', '%2F', 'a b+c?d#e;f', '__proto__', '007', 'é'.repeat(256), "';--", '*'];
    const send = await newGroup({ fields: [{ column: '__proto__', compare: 'category' }] });
    const body = '{"metadata": {"__proto__": "x", "constructor": {"prototype": 1}, "nul": "a\\u0000\\ud800"}}';
    const paths = ids.map((id) => `/nodes/${encodeURIComponent(id)}`);
    for (const path of paths) await send('PUT', path, { body });
    await send('POST', '/cycles');
    for (const [index, path] of paths.entries()) {
      const { referenceId, metadata } = (await send('GET', path)).json;
      expect(referenceId).toBe(ids[index]);
      expect(Object.entries(metadata)).toEqual([
        ['nul', 'a\ufffd\ufffd'],
        ['__proto__', 'x'],
        ['constructor', { prototype: 1 }],
      ]);
    }
    const { json } = await send('GET', `${paths[0]}/matches/${encodeURIComponent(ids[7])}`);
    expect(json).toMatchObject({ verdict: 'listed', score: 1 });
    expect(Object.entries(json.fields[0].values)).toEqual([['__proto__', 'x']]);
  });

  test('numbers keep their digits, in and out', async () => {
    const send = await newGroup({ fields: [{ column: 'n', compare: 'category' }] });
    const metadata = (last: number) => `{"n": 900719925474099${last}, "in": [1.50, 12345678901234567890]}`;
    await send('PUT', '/nodes/a', { body: `{"metadata": ${metadata(2)}}` });
    await send('POST', '/nodes', { body: `[{"referenceId": 12345678901234567891, "metadata": ${metadata(3)}}]` });
    expect((await send('GET', '/nodes/12345678901234567891')).text).toContain(metadata(3));
    expect((await send('GET', '/nodes')).text).toContain(metadata(3));
    const found = await send('POST', '/search', { body: `{"metadata": ${metadata(3)}}` });
    expect(found.json).toEqual({ matches: [{ referenceId: '12345678901234567891', score: 1, rank: 1 }] });
  });

  test('lists equal brute force, and can be cut and explained', async () => {
    const send = await newGroup(MODEL, ROWS);
    const expected = bruteForce({ left: ROWS, model: MODEL });
    for (const { id } of ROWS) {
      const matches = expected
        .filter(([owner]) => owner === id)
        .map(([, referenceId, score, rank]) => ({ referenceId, score, rank }));
      expect((await send('GET', `/nodes/${id}/matches`)).json).toEqual({ matches, pending: false });
    }
    const { matches } = (await send('GET', '/nodes/a/matches?limit=1&explain=true')).json;
    expect(matches).toMatchObject([{ referenceId: 'b', fields: [{ share: 0.5 }, { share: 0.45 }] }]);
    expect(answers.match.parse(matches[0])).toEqual(matches[0]);
    expect((await send('GET', '/nodes/a/matches?explain=false')).json.matches[0].fields).toBeUndefined();

    const pair = (await send('GET', '/nodes/a/matches/d')).json;
    expect(answers.pairExplanation.parse(pair)).toEqual({ ...pair, verdict: 'threshold', score: 0 });
    const found = await send('POST', '/search?limit=1', { body: { metadata: { city: 'lima', age: 90 } } });
    expect(found.json.matches).toEqual([{ referenceId: 'd', score: 1, rank: 1 }]);
    expectProblem(await send('GET', '/nodes/z/matches'), 404, '"z"');
    expectProblem(await send('GET', '/nodes/a/matches/z'), 404, '"z"');
  });

  test('an exclusion or a deletion hides a partner at once, and a change makes a list pending', async () => {
    const send = await newGroup(MODEL, ROWS);
    const list = async () => (await send('GET', '/nodes/a/matches')).json;
    const body = { pairs: [['b', 'a']] };
    expect((await send('POST', '/exclusions', { body })).json).toEqual({ changed: 1, notes: [] });
    expect((await list()).matches).toMatchObject([{ referenceId: 'c', rank: 1 }]);
    expect((await send('DELETE', '/exclusions', { body })).json).toEqual({ changed: 1, notes: [] });
    await send('DELETE', '/nodes/c');
    expect(await list()).toMatchObject({ matches: [{ referenceId: 'b' }], pending: false });
    await send('PUT', '/nodes/a', { body: { metadata: { city: 'Lima' } } });
    expect((await list()).pending).toBe(true);
  });

  const records =
    '{"referenceId": "a", "metadata": {"city": "Oslo"}}|{"referenceId": "b", "metadata": {"city": "Lima"}}';
  const flat = '{"id": "a", "city": "Oslo"}|{"id": "b", "city": "Lima"}';
  test.each([
    ['application/json', `[${records.replace('|', ',')}]`],
    ['application/json; charset=utf-8', `\ufeff{"nodes": [${records.replace('|', ',')}]}\n`],
    ['application/x-ndjson', `${records.replace('|', '\r\n')}\n`],
    ['application/json', `[${flat.replace('|', ',')}]`],
    ['application/json', `{"nodes": [${flat.replace('|', ',').replaceAll('"id"', '"referenceId"')}]}`],
    ['application/jsonl', flat.replace('|', '\n')],
    ['text/csv', 'id,city\na,Oslo\nb,Lima\n'],
    ['text/csv', 'reference_id;city\na;Oslo\nb;Lima'],
  ])('many nodes as %s: %j', async (type, body) => {
    const send = await newGroup({ fields: [{ column: 'city', compare: 'category' }] });
    expect((await send('POST', '/nodes?side=right', { type, body })).json).toMatchObject({ added: 2, updated: 0 });
    expect((await send('POST', '/nodes?side=right', { type, body })).json).toMatchObject({ added: 0, unchanged: 2 });
    const { nodes } = (await send('GET', '/nodes?side=right')).json;
    expect(nodes.map((node: any) => [node.referenceId, node.metadata])).toEqual([
      ['a', { city: 'Oslo' }],
      ['b', { city: 'Lima' }],
    ]);
    expect((await send('POST', '/nodes', { body: nodes })).json.unchanged).toBe(2);
  });

  test('a partition splits an upload, and says what it left out', async () => {
    const roles = ['mentee', 'mentor', 'guest'];
    const bodies = [
      roles.map((role) => ({ id: `the ${role}`, role })),
      roles.map((role) => ({ referenceId: role, metadata: { role } })),
    ];
    for (const body of bodies) {
      const send = await newGroup({ fields: [], partition: { column: 'role', left: 'mentee', right: 'mentor' } });
      expect(JSON.stringify((await send('POST', '/nodes', { body })).json.notes)).toMatch(/left out/i);
      expect((await send('GET')).json.nodes).toEqual({ left: 1, right: 1 });
    }
  });

  test('lists can be read while a cycle runs, and each is whole', async () => {
    const rows = Array.from({ length: 1500 }, (_, n) => ({ id: `n${n}`, city: `c${n % 7}`, age: n % 60 }));
    const send = await newGroup({ ...MODEL, topK: 5 }, rows);
    const before = (await send('GET', '/nodes/n1/matches')).json;
    let isRunning = true;
    const cycle = send('POST', '/cycles', { body: { full: true } }).finally(() => (isRunning = false));
    let reads = 0;
    for (; isRunning; reads++) expect((await send('GET', '/nodes/n1/matches')).json).toEqual(before);
    expect((await cycle).json.status).toBe('published');
    expect(reads).toBeGreaterThan(2);
  });

  if (databases.embedded) return;

  test('while the database is away the answer is 503, and then all is well', async () => {
    const send = await newGroup();
    await databases.server().halt();
    expectProblem(await send('GET'), 503, /^The database is not available\.$/);
    expectProblem(await server.send('GET', '/readyz'), 503, 'not available');
    for (const path of ['/healthz', '/metrics']) expect((await server.send('GET', path)).status).toBe(200);
    await databases.server().start();
    expect((await send('GET')).status).toBe(200);
    expect((await server.send('GET', '/readyz')).json).toEqual({ status: 'ok' });
  });
});
