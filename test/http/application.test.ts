import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Group, match } from '../../src/index.js';
import { idsOf, MEMBERS, MODEL, openForSuite } from '../library/invented.js';
import { describeOnPostgres } from '../support/databases.js';
import { startServer, type TestServer } from './test-server.js';

describeOnPostgres('what an application asks', (databases) => {
  const suite = openForSuite(databases);
  let server: TestServer;
  beforeAll(async () => void (server = await startServer(suite.loom)));
  afterAll(() => server.close());

  const send = (group: Group, method: string, path: string, body?: object) =>
    server.send(method, `/v1/domains/default/groups/${encodeURIComponent(group.name)}${path}`, { body });
  const get = async (group: Group, path: string) => (await send(group, 'GET', path)).json;
  const partnersOf = async (group: Group, id: string, query = '') =>
    idsOf((await get(group, `/nodes/${id}/matches${query}`)).matches).join('');

  test('a like hides one way, in lists, explanations and searches, and parts an assignment', async () => {
    const group = await suite.members();
    await group.assign();
    const like = { pairs: [['a', 'b']], hiddenFrom: 'reference', reason: 'liked' };
    expect((await send(group, 'POST', '/exclusions', like)).json.changed).toBe(1);
    for (const _ of ['at once', 'after a cycle']) {
      expect([await partnersOf(group, 'a'), await partnersOf(group, 'b')]).toEqual(['cd', 'acd']);
      expect([(await group.explain('a', 'b')).verdict, (await group.explain('b', 'a')).verdict]).toEqual([
        'excluded',
        'listed',
      ]);
      const found = async (body: object) => idsOf((await send(group, 'POST', '/search', body)).json.matches).join('');
      const metadata = { club: 'rowing', age: 30 };
      expect([
        await found({ metadata }),
        await found({ metadata, as: 'a' }),
        await found({ metadata, as: 'b' }),
        await found({ as: 'a' }),
      ]).toEqual(['abcd', 'cd', 'acd', 'cd']);
      await group.cycle();
    }
    for (const { rows } of [await group.assignment(), await group.assign()])
      expect(rows.filter((row) => /^(ab|ba)$/.test(`${row.referenceId}${row.matchedReferenceId}`))).toEqual([]);
    expect((await send(group, 'POST', '/search', { as: 'nobody' })).status).toBe(404);
    expect((await send(group, 'POST', '/search', {})).status).toBe(400);

    expect((await send(group, 'DELETE', '/exclusions', { ...like, pairs: [['b', 'a']] })).json).toEqual({
      changed: 0,
      notes: [],
    });
    expect(
      (await send(group, 'DELETE', '/exclusions', { ...like, pairs: [['b', 'a']], hiddenFrom: 'matched' })).json
        .changed,
    ).toBe(1);
  });

  test('a one-way pair that names the right node first hides from that node, in a group and on files', async () => {
    const sides = { left: MEMBERS.slice(0, 2), right: MEMBERS.slice(2), model: MODEL };
    const group = suite.newGroup();
    await group.import(sides);
    await group.exclude([['c', 'a']], { hiddenFrom: 'reference' });
    await group.cycle();
    expect([await partnersOf(group, 'a'), await partnersOf(group, 'c', '?side=right')]).toEqual(['cd', 'b']);
    const first = async (side: 'left' | 'right') =>
      idsOf(
        (await match({ ...sides, side, exclusions: [['c', 'a']], hiddenFrom: 'reference', threads: 1 }))[0].matches,
      ).join('');
    expect([await first('left'), await first('right')]).toEqual(['cd', 'b']);
  });

  test('exclusions take a new end, and come in pages', async () => {
    const group = await suite.members();
    const exclude = async (body: object) => (await send(group, 'POST', '/exclusions', body)).json.changed;
    const seen = {
      pairs: [
        ['a', 'b'],
        ['a', 'b'],
        ['c', 'a'],
        ['c', 'd'],
      ],
      reason: 'seen',
    };
    expect(await exclude({ ...seen, expiresAt: '2001-01-01' })).toBe(3);
    expect(await partnersOf(group, 'a')).toBe('bcd');
    expect([
      await exclude({ ...seen, expiresAt: '2999-01-01' }),
      await exclude({ ...seen, expiresAt: '2999-01-01' }),
    ]).toEqual([3, 0]);
    expect(await partnersOf(group, 'a')).toBe('d');
    await exclude({ pairs: [['a', 'b']] });

    const first = await get(group, '/exclusions?limit=2&id=a');
    const pair = { referenceId: 'a', matchedReferenceId: 'b', hiddenFrom: 'both' };
    expect(first.exclusions).toEqual([
      { ...pair, reason: '', expiresAt: null },
      { ...pair, reason: 'seen', expiresAt: '2999-01-01T00:00:00.000Z' },
    ]);
    expect(await get(group, `/exclusions?id=a&cursor=${first.next}`)).toMatchObject({
      exclusions: [{ referenceId: 'c' }],
      next: null,
    });
    expect((await get(group, '/exclusions?reason=seen')).exclusions).toHaveLength(3);
    expect((await get(group, '/exclusions?cursor=YQ')).code).toBe('bad-cursor');
  });

  test('one request fills a page, with values and shared items', async () => {
    const group = suite.newGroup();
    const tags = ['Chess|Go|Jazz', 'jazz|go|chess', 'go|chess', 'jazz|opera'];
    await group.import({
      left: tags.map((held, at) => ({ id: 'abcd'[at], tags: held, 'Home Town': at === 2 ? '' : `town ${at}` })),
      model: { fields: [{ column: 'tags', compare: 'list' }] },
    });
    await group.cycle();
    expect(
      (await get(group, '/nodes/a/matches?offset=1&limit=2&with=home_town&with=id&explain=true')).matches,
    ).toMatchObject([
      { referenceId: 'c', rank: 2, values: { home_town: '', id: 'c' }, fields: [{ shared: ['Chess', 'Go'] }] },
      { referenceId: 'd', rank: 3, values: { home_town: 'town 3', id: 'd' }, fields: [{ shared: ['Jazz'] }] },
    ]);
    expect(await partnersOf(group, 'a', '?offset=1000')).toBe('');

    const page = await get(group, '/nodes/a/listed-by?limit=2&with=tags');
    expect(page.listedBy).toMatchObject([
      { referenceId: 'b', score: 1, rank: 1, values: { tags: tags[1] } },
      { referenceId: 'c' },
    ]);
    expect(await get(group, `/nodes/a/listed-by?cursor=${page.next}`)).toMatchObject({
      listedBy: [{ referenceId: 'd' }],
      next: null,
    });
    await group.putNode('new', { tags: 'go' });
    expect(await get(group, '/nodes/new/listed-by')).toEqual({ listedBy: [], next: null });
  });

  test('the feed is turned on, read, and answers 410 for a position that it lacks', async () => {
    const group = await suite.members({ topK: 1 });
    expect((await send(group, 'PUT', '/feed', { on: true })).json).toEqual({ on: true, latest: 0 });
    await group.exclude([['a', 'b']], { hiddenFrom: 'reference' });
    const { id } = await group.cycle();
    expect(await get(group, '/changes?after=0')).toEqual({
      changes: [{ position: 1, side: 'left', referenceId: 'a', added: ['c'], removed: ['b'], cycleId: id }],
      next: null,
      latest: 1,
      on: true,
    });
    expect(await get(group, '/changes?after=2')).toMatchObject({
      status: 410,
      code: 'position-gone',
      details: { latest: 1 },
    });
  });
});
