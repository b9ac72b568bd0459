import { expect, test } from 'vitest';
import { type Group, match, type Model } from '../../src/index.js';
import { describeOnBothDatabases } from '../support/databases.js';
import { all, crowd, csv, inByteOrder, MEMBERS, MODEL, openForSuite } from './invented.js';

const valuesIn = async (group: Group, side?: 'right'): Promise<Record<string, object>> =>
  Object.fromEntries((await group.nodes({ side })).items.map(({ referenceId, metadata }) => [referenceId, metadata]));

describeOnBothDatabases('later writes', (databases) => {
  const suite = openForSuite(databases);
  const imported = async (...lines: string[]): Promise<Group> => {
    const group = suite.newGroup();
    await group.import({ left: csv(...lines), model: { fields: [] } });
    return group;
  };

  test('a table updates its columns, however it spells them, and a blank clears', async () => {
    const group = await imported('id,age,max_age,town', 'a,30,40,Hull', 'b,31,41,York', 'c,32,42,Ely');
    const update = csv('id,Max Age,town', 'a,45,', 'b,,York');
    expect(await group.import({ left: update })).toMatchObject({ updated: 2 });
    expect(await group.import({ left: update })).toMatchObject({ unchanged: 2 });
    expect(await valuesIn(group)).toEqual({
      a: { age: '30', 'Max Age': '45' },
      b: { age: '31', town: 'York' },
      c: { age: '32', max_age: '42', town: 'Ely' },
    });
  });

  test('replace, records and putNode replace all values', async () => {
    const group = await imported('id,age,town', 'a,30,Hull', 'b,31,York');
    await group.import({ left: [{ referenceId: 'a', metadata: { age: 1 } }] });
    await group.putNode('b', { age: 2 });
    expect(await valuesIn(group)).toEqual({ a: { age: 1 }, b: { age: 2 } });
    await group.import({ left: csv('id,town', 'a,Ely', 'b,Ely'), replace: true });
    expect(await valuesIn(group)).toEqual({ a: { town: 'Ely' }, b: { town: 'Ely' } });
  });

  test('a table that lacks the id column of its side is refused, until another is named', async () => {
    const group = await imported('user_id,office_id,age', '1,7,30', '2,7,31');
    await group.import({ right: csv('job_id,pay', '1,5'), model: { fields: [], matchType: 'bipartite' } });
    for (const replace of [false, true]) {
      await expect(group.import({ left: csv('office_id,age', '1,99'), replace })).rejects.toMatchObject({
        code: 'id-column-lacking',
        problem: expect.stringContaining('"user_id"'),
      });
    }
    expect(await group.import({ left: csv('uid,age', '1,32'), overrides: { id: 'uid' } })).toMatchObject({
      updated: 1,
    });
    expect(await group.import({ right: csv('job_id,pay', '1,6') })).toMatchObject({ updated: 1 });
  });

  test('nodes that exclusions name are not renumbered', async () => {
    const rows = ['Hull', 'York', 'Ely', 'Bath'];
    const group = await imported('town', ...rows);
    await group.exclude([['2', '3']]);
    const before = await valuesIn(group);
    for (const left of [csv('town', ...rows.slice(1)), csv('id,town', ...rows.map((town) => `${town},${town}`))]) {
      const replacing = group.import({ left, replace: true, confirm: () => true });
      await expect(replacing).rejects.toMatchObject({ code: 'ids-would-change' });
    }
    expect(await valuesIn(group)).toEqual(before);
    expect(await group.import({ left: csv('town', ...rows, 'Rye'), replace: true })).toMatchObject({ added: 1 });
  });

  test('what a group gives out is read as its nodes, in memory and from pages in a file', async () => {
    const [source, left, right] = [suite.newGroup(), crowd(700), MEMBERS];
    await source.import({ left, right, model: MODEL });
    await source.putNode(' odd ', '{"club": null, "age": 12345678901234567891}');
    const pages = [await source.nodes({ limit: 1000 }), await source.nodes({ side: 'right' })];
    const text = pages.map(({ items }) => {
      const nodes = items.map(({ referenceId, side, createdAt, metadataJson }) =>
        JSON.stringify({ referenceId, side, createdAt }).replace(/}$/, `,"metadata":${metadataJson}}`),
      );
      return `{"nodes":[${nodes.join(',')}],"next":"more"}`;
    });
    await source.cycle();
    const lists = await all(source.export());
    for (const given of [pages.flatMap(({ items }) => items), csv(...text)]) {
      expect(await source.import({ left: given })).toMatchObject({ unchanged: 706 });
      expect(inByteOrder(await match({ left: given, model: MODEL }))).toEqual(lists);
    }
    const [copy, onThread] = [suite.newGroup(), true];
    expect(await copy.import({ left: csv(...text), onThread })).toMatchObject({ added: 706 });
    expect([await valuesIn(copy), await valuesIn(copy, 'right')]).toEqual([
      await valuesIn(source),
      await valuesIn(source, 'right'),
    ]);
  });

  test('a model that names a column which the nodes lack is refused', async () => {
    const same = (column: string): Model => ({ fields: [], rules: [{ rule: 'same', column }] });
    const group = await imported('id,office,floor', 'a,Hull,', 'b,Hull,');
    await expect(group.setModel(same('ofice'))).rejects.toMatchObject({
      code: 'no-such-column',
      problem: expect.stringContaining('Did you mean "office"?'),
    });
    expect((await group.status()).model).toEqual({ fields: [] });
    for (const column of ['Office', 'floor'])
      expect(await group.setModel(same(column))).toMatchObject({ modelChanged: true });
    expect(await suite.newGroup().setModel(same('ofice'))).toMatchObject({ created: true });
  });
});
