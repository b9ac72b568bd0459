import { expect, test } from 'vitest';
import { InputError, LimitError, NotFoundError } from '../../src/index.js';
import { describeOnBothDatabases } from '../support/databases.js';
import { all, crowd, csv, idsOf, MEMBERS, MODEL, openForSuite } from './invented.js';

describeOnBothDatabases('groups, nodes, domains and keys', (databases) => {
  const suite = openForSuite(databases);

  test('a group is made by its model, and dropped with all it holds', async () => {
    const group = suite.newGroup();
    await expect(group.putNode('a', {})).rejects.toThrow(NotFoundError);
    await expect(group.setModel({ topK: 0 })).rejects.toThrow(/topK/);
    expect(await group.setModel(MODEL)).toEqual({ created: true, modelChanged: false });
    expect(await group.setModel(MODEL)).toEqual({ created: false, modelChanged: false });
    expect(await group.status()).toMatchObject({ fresh: true, matchType: null, lastCycle: null });
    expect(await all(group.export())).toEqual([]);

    await group.import({ left: MEMBERS });
    await group.cycle();
    await group.drop();
    await expect(group.drop()).rejects.toThrow(NotFoundError);
    await group.import({ left: MEMBERS.slice(0, 1) });
    expect(await group.matches('a')).toMatchObject({ matches: [], pending: true });
  });

  test('a node reads back as it was written', async () => {
    const group = await suite.members();
    const id = ` it's "a", {b} \\ NULL `;
    const json = '{"big": 12345678901234567890, "none": null, "empty": "", "nul": "a\\u0000", "__proto__": [1]}';
    const { node, created } = await group.putNode(id, json);
    expect(created).toBe(true);
    expect(node.metadataJson).toContain('12345678901234567890');
    expect(node.metadata).toMatchObject({ none: null, empty: '', nul: 'a\ufffd' });
    expect(await group.getNode(id)).toEqual(node);

    expect(await group.putNode(id, { age: 3 })).toEqual({
      created: false,
      node: { ...node, metadata: { age: 3 }, metadataJson: '{"age": 3}' },
    });
    expect(await group.removeNodes([id, id, 'NULL'])).toEqual({ removed: 1, missing: ['NULL'] });
    await expect(group.getNode(id)).rejects.toThrow(NotFoundError);
  });

  test('refuses bad names, ids and metadata by their cause', async () => {
    const group = await suite.members();
    for (const name of ['', ' ', '..', 'a\0', 'x'.repeat(256)])
      expect(() => suite.loom.group(name)).toThrow(InputError);
    for (const id of ['', ' ', 'a\0', '\ud800']) await expect(group.putNode(id, {})).rejects.toThrow(InputError);
    for (const bad of [[], '[]', '{"a":']) await expect(group.putNode('a', bad)).rejects.toThrow(InputError);
    await expect(group.putNode('é'.repeat(257), {})).rejects.toThrow(LimitError);
    await expect(group.putNode('a', { text: 'x'.repeat(2 ** 20) })).rejects.toThrow(LimitError);
    const twice = [1, 2].map((age) => ({ referenceId: 'f', metadata: { age } }));
    await expect(group.import({ left: twice })).rejects.toThrow(/"f"/);
    await expect(group.nodes({ cursor: '!' })).rejects.toThrow(/cursor/);
    await expect(group.getCycle('1')).rejects.toThrow(NotFoundError);
    expect(await group.status()).toMatchObject({ fresh: true });
  });

  test('pages and finds nodes', async () => {
    const [group, left] = [suite.newGroup(), crowd(21)];
    await group.import({ left });
    const pages = [await group.nodes({ limit: 7 })];
    for (let next; (next = pages.at(-1)!.next);) pages.push(await group.nodes({ limit: 7, cursor: next }));
    expect(pages).toHaveLength(3);
    expect(pages.flatMap(({ items }) => idsOf(items)).sort()).toEqual(left.map(({ id }) => id).sort());

    await group.putNode('Late', { note: 'Über 100%' });
    for (const filter of [
      { createdAfter: pages[0].items[0].createdAt },
      { find: 'ate' },
      { find: '100 uber LAT' },
      { find: 'ÜBER' },
      { find: '%' },
    ]) {
      expect(idsOf((await group.nodes(filter)).items)).toEqual(['Late']);
    }
  });

  test('status counts each pending change once, and cycles are paged newest first', async () => {
    const group = await suite.members();
    await group.putNode('a', { age: 1 });
    await group.putNode('a', { age: 2 });
    await group.exclude(csv('left,right', 'b,c'));
    expect(await group.status()).toMatchObject({
      fresh: false,
      pendingChanges: 2,
      pendingSince: expect.any(Date),
      exclusions: 1,
    });

    const { summary: _, ...last } = await group.cycle();
    expect(await group.status()).toMatchObject({
      fresh: true,
      pendingSince: null,
      recall: 1,
      matchType: 'symmetric',
      lastCycle: last,
    });
    expect(await group.getCycle(last.id)).toEqual(last);
    const first = await group.cycles({ limit: 1 });
    expect(first.items).toEqual([last]);
    expect(await group.cycles({ cursor: first.next! })).toMatchObject({ items: [{ kind: 'full' }], next: null });
  });

  test('a failing group stops no other, and its changes stay pending', async () => {
    const { loom } = suite;
    const domain = 'with a broken group';
    await loom
      .group('broken', { domain })
      .import({ left: csv('id,club,age', 'a,chess,old', 'b,chess,30'), model: MODEL });
    await loom.group('sound', { domain }).import({ left: MEMBERS, model: MODEL });
    expect(await all(loom.cycleAll({ domain, strict: true }))).toMatchObject([
      { group: 'broken', status: 'failed', error: expect.stringContaining('old') },
      { group: 'sound', status: 'published' },
    ]);
    expect(await loom.groups({ domain })).toMatchObject([
      { name: 'broken', fresh: false, pendingChanges: 2, pendingSince: expect.any(Date) },
      { name: 'sound', fresh: true },
    ]);
    await expect(loom.group('sound').status()).rejects.toThrow(NotFoundError);
  });

  test('a key opens its domain until it is revoked, by its id, prefix or secret', async () => {
    const { keys } = suite.loom;
    for (const by of ['id', 'prefix', 'secret'] as const) {
      const key = await keys.create('keyed');
      expect(await keys.authenticate(key.secret)).toMatchObject({ id: key.id, domain: 'keyed' });
      expect(await keys.authenticate(key.prefix)).toBeUndefined();
      expect(JSON.stringify(await keys.list())).not.toContain(key.secret);
      await keys.revoke(key[by]);
      expect(await keys.authenticate(key.secret)).toBeUndefined();
    }
    expect([(await keys.list('keyed')).length, await keys.list('other')]).toEqual([3, []]);
    const together = [await keys.create('one'), await keys.create('two'), { secret: `mlk_${'0'.repeat(64)}` }];
    const found = await Promise.all(together.map(({ secret }) => keys.authenticate(secret)));
    expect(found.map((key) => key?.domain)).toEqual(['one', 'two', undefined]);
    await expect(keys.revoke('mlk_')).rejects.toThrow(NotFoundError);
  });

  test('pauses and resumes a domain', async () => {
    const { loom } = suite;
    const isActive = async (): Promise<unknown> =>
      (await loom.domains.list()).find(({ name }) => name === 'paused')?.active;
    await expect(loom.domains.pause('paused')).rejects.toThrow(NotFoundError);
    await loom.group('any', { domain: 'paused' }).setModel({});
    await loom.domains.pause('paused');
    expect(await isActive()).toBe(false);
    await loom.domains.resume('paused');
    expect(await isActive()).toBe(true);
    await loom.checkReady();
  });
});
