import { expect, test } from 'vitest';
import { match, type Model, NotFoundError } from '../../src/index.js';
import { resolveSettings } from '../../src/core/settings.js';
import { openDatabase } from '../../src/store/open-database.js';
import { describeOnBothDatabases, describeOnPostgres } from '../support/databases.js';
import { all, crowd, idsOf, MEMBERS, MODEL, openForSuite } from './invented.js';

describeOnBothDatabases('reading lists', (databases) => {
  const suite = openForSuite(databases);

  test('a list is explained by the values that it was made with', async () => {
    const group = await suite.members();
    expect(await group.matches('a', { limit: 1 })).toEqual({
      referenceId: 'a',
      matches: [{ referenceId: 'b', score: 0.95, rank: 1 }],
      pending: false,
    });
    await group.putNode('a', { club: 'choir' });
    const { matches, pending } = await group.matches('a', { explain: true });
    expect(pending).toBe(true);
    expect(matches[0].fields).toMatchObject([
      { label: 'club', similarity: 1, share: 0.75, values: { club: 'rowing' } },
      { label: 'age', similarity: 0.8, share: 0.2, values: { age: '30' }, partnerValues: { age: '32' } },
    ]);
    await group.putNode('f', {});
    expect(await group.matches('f', { explain: true })).toEqual({ referenceId: 'f', matches: [], pending: true });
  });

  test('deleted nodes and excluded pairs are gone at once from every read', async () => {
    const group = await suite.members();
    await group.search({});
    await group.removeNodes(['b']);
    expect(await group.exclude([['c', 'a']])).toEqual({ changed: 1 });

    const onlyD = [{ referenceId: 'd', score: 0.225, rank: 1 }];
    const lists = await all(group.export());
    expect(idsOf(lists)).toEqual(['a', 'c', 'd', 'e']);
    for (const list of lists) expect((await group.matches(list.referenceId)).matches).toEqual(list.matches);
    expect(lists[0].matches).toEqual(onlyD);
    expect(await group.preview('a', MODEL)).toEqual(onlyD);
    expect(idsOf(await group.search(MEMBERS[1]))).toEqual(['a', 'c', 'd']);
    await expect(group.matches('b')).rejects.toThrow(NotFoundError);
    await expect(group.explain('a', 'b')).rejects.toThrow(NotFoundError);

    expect(await group.allow([['a', 'c']])).toEqual({ changed: 1 });
    expect(idsOf((await group.matches('a')).matches)).toEqual(['c', 'd']);
  });

  test('in a bipartite group an exclusion names the left node first', async () => {
    const group = suite.newGroup();
    await group.import({ left: MEMBERS.slice(0, 2), right: MEMBERS.slice(0, 2), model: MODEL });
    await group.cycle();
    await group.exclude([['a', 'b']]);
    expect(await group.allow([['b', 'a']])).toEqual({ changed: 0 });
    const listed = async (side: 'left' | 'right'): Promise<string[][]> =>
      (await all(group.export({ side }))).map(({ matches }) => idsOf(matches));
    expect(await listed('left')).toEqual([['a'], ['b', 'a']]);
    expect(await listed('right')).toEqual([['a', 'b'], ['b']]);
    expect(await group.explain('b', 'a', { side: 'right' })).toMatchObject({ verdict: 'excluded' });
  });

  test('an export shows one moment, whatever its reader does meanwhile', async () => {
    const group = suite.newGroup();
    await group.import({ left: crowd(2100), model: { ...MODEL, topK: 1 } });
    await group.cycle();
    const [before, during] = [await all(group.export()), [] as unknown[]];
    for await (const list of group.export()) {
      if (during.push(list) > 1) continue;
      await group.removeNodes(idsOf(before.slice(-3)));
      await group.cycle();
    }
    expect(during).toEqual(before);
  });

  test('an export that is left early frees its connection', async () => {
    const group = await suite.members();
    for (let round = 0; round < 12; round++) for await (const _ of group.export()) break;
    await expect(all(group.export({ side: 'right' }))).rejects.toThrow(/no right side/);
    expect(await group.status()).toMatchObject({ fresh: true });
  });

  test('says why a pair is, or is not, listed', async () => {
    const group = await suite.members({ topK: 1, rules: [{ rule: 'same', column: 'town' }] });
    expect(await group.explain('a', 'b')).toMatchObject({ verdict: 'listed', rank: 1, score: 0.95 });
    expect(await group.explain('a', 'a')).toMatchObject({ verdict: 'self' });
    expect(await group.explain('a', 'c')).toMatchObject({
      verdict: 'rule',
      score: 0.85,
      reason: expect.stringContaining('same town'),
    });
    expect(await group.explain('a', 'd')).toMatchObject({ verdict: 'rank', rank: 2, topK: 1 });
    expect(await group.explain('a', 'e')).toMatchObject({ verdict: 'threshold', score: 0, rank: null });
    await group.putNode('e', MEMBERS[0]);
    expect(await group.explain('a', 'e')).toMatchObject({ verdict: 'pending', score: 1, rank: 1 });
    await group.exclude([['b', 'a']]);
    expect(await group.explain('a', 'b')).toMatchObject({ verdict: 'excluded' });
  });

  test('says what emptied a list', async () => {
    const group = await suite.members({ rules: [{ rule: 'same', column: 'town' }] });
    await group.exclude([['e', 'a']]);
    expect(await group.explainEmpty('e')).toMatchObject({
      partners: 4,
      byRule: [{ rule: 'same town', count: 1 }],
      excluded: 1,
      belowThreshold: 2,
      bestScore: 0,
    });
  });

  test('searches, describes and previews before the first cycle as after it, and stores nothing', async () => {
    const [group, left] = [suite.newGroup(), crowd(50)];
    const draft: Model = { fields: [{ column: 'age', compare: 'number' }], topK: 4 };
    await group.import({ left });
    const answers = async (): Promise<unknown[]> => [
      await group.search('{"Club": "club 3", "age": 33, "other": 1}', { explain: true, limit: 3 }),
      await group.describeModel(),
      await group.preview(left[0].id, draft),
    ];
    const before = await answers();
    await group.cycle();
    expect(await answers()).toEqual(before);
    expect(before[2]).toEqual((await match({ left, model: draft }))[0].matches);
    expect(await group.status()).toMatchObject({ fresh: true, model: {}, nodes: { left: 50 } });

    await group.putNode('new', { club: 'club 3', age: 33 });
    expect(await group.cycle()).toMatchObject({ nodes: 51, notes: [] });
    expect(await group.verify()).toMatchObject({ ok: true, checked: 51 });
  });

  test('verify goes by the nodes as last published', async () => {
    const group = await suite.members();
    await group.putNode('a', { club: 'choir' });
    await group.removeNodes(['b']);
    await group.exclude([['c', 'd']]);
    await group.search({});
    expect(await group.verify()).toEqual({ ok: true, search: 'exact', checked: 5, recall: 1, differences: [] });
    expect(await group.verify({ sample: 2 })).toMatchObject({ ok: true, checked: 2 });
  });
});

describeOnPostgres('verify', (databases) => {
  const suite = openForSuite(databases);

  test('finds a wrong score, and a lost entry unless the search was LSH', async () => {
    const group = await suite.members();
    const database = await openDatabase(resolveSettings(suite.place));
    const ofNode = (id: string): string =>
      `slot = (select slot from matchloom.taken_nodes where reference_id = '${id}')`;
    await database.query(`update matchloom.lists set listed = set_byte(listed, 4, 0) where ${ofNode('a')};
      update matchloom.lists set listed = substring(listed from 9) where ${ofNode('b')}`);
    const exact = await group.verify();
    await database.query(`update matchloom.group_states set search = 'lsh'`);
    await database.close();

    expect([exact.ok, idsOf(exact.differences)]).toEqual([false, ['a', 'b']]);
    expect(await group.verify()).toMatchObject({
      ok: false,
      recall: 11 / 12,
      differences: [{ referenceId: 'a', problem: expect.stringContaining('0.95') }],
    });
  });
});
