import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Group, match, type Model } from '../../src/index.js';
import { resolveSettings } from '../../src/core/settings.js';
import { foldRole } from '../../src/model/role.js';
import type { Database } from '../../src/store/connection/database.js';
import { openDatabase } from '../../src/store/open-database.js';
import { describeOnPostgres } from '../support/databases.js';
import { all, csv, inByteOrder, openForSuite } from './invented.js';

const PLAIN: Model = { fields: [{ column: 'topic', compare: 'category' }] };
const partition = { column: 'role', left: 'élève', right: 'mentor' };
const model: Model = { ...PLAIN, partition };
const ROWS = ['a', 'b', 'c', 'd'].map((id, at) => ({ id, role: at % 2 ? 'mentor' : 'élève', topic: 'law' }));

describeOnPostgres('under a partition', (databases) => {
  const suite = openForSuite(databases);
  let database: Database;
  beforeAll(async () => void (database = await openDatabase(resolveSettings(suite.place))));
  afterAll(() => database.close());

  const imported = async (left: object[], given = model): Promise<Group> => {
    const group = suite.newGroup();
    await group.import({ left, model: given });
    await group.cycle();
    return group;
  };
  const expectListsOf = async (group: Group, left: object[], given = model, exclusions?: [string, string][]) => {
    await group.cycle();
    for (const side of ['left', 'right'] as const) {
      expect(await all(group.export({ side }))).toEqual(
        inByteOrder(await match({ left, model: given, side, exclusions })),
      );
    }
    expect((await group.status()).fresh).toBe(true);
  };
  const insert = (group: Group, side: string, id: string, values: object) =>
    database.query(
      `insert into matchloom.nodes (group_id, side, reference_id, metadata)
       values (matchloom.group_id('default', $1), $2, $3, $4::text::jsonb)
       on conflict (group_id, side, reference_id) do update set metadata = excluded.metadata`,
      [group.name, side, id, JSON.stringify(values)],
    );

  const WAYS: Record<string, (group: Group, id: string, values: object) => Promise<unknown>> = {
    table: (group, id, values) => group.import({ left: [{ id, ...values }] }),
    record: (group, referenceId, metadata) => group.import({ left: [{ referenceId, metadata }] }),
    putNode: (group, id, values) => group.putNode(id, values),
    'putNode on the right': (group, id, values) => group.putNode(id, values, { side: 'right' }),
    insert: (group, id, values) => insert(group, 'left', id, values),
    'insert on the right': (group, id, values) => insert(group, 'right', id, values),
  };

  test('the role decides the side, however nodes are written, and their exclusions follow them', async () => {
    const write = fc.record({
      way: fc.constantFrom(...Object.keys(WAYS)),
      id: fc.constantFrom(...Array.from('abcef')),
      role: fc.constantFrom('élève', ' ÉLÈVE', 'Mentor', 'mentor', 'staff'),
      topic: fc.constantFrom('law', 'law', 'tax'),
    });
    const property = fc.asyncProperty(fc.array(write, { minLength: 1, maxLength: 8 }), async (writes) => {
      const [group, rows] = [await imported(ROWS), new Map(ROWS.map((row) => [row.id, row]))];
      await group.exclude([['a', 'b']]);
      for (const { way, id, ...values } of writes) {
        await WAYS[way](group, id, values);
        rows.set(id, { id, ...values });
      }
      await expectListsOf(group, [...rows.values()], model, [
        ['a', 'b'],
        ['b', 'a'],
      ]);
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });

  test('a change of role keeps the other values, in a table or in SQL; a table without roles keeps the side', async () => {
    const group = await imported(ROWS);
    expect(await group.import({ left: csv('id,Role', 'a,mentor') })).toMatchObject({ added: 0, updated: 1 });
    await database.query(
      `update matchloom.nodes set metadata = metadata || '{"role": "élève"}'
       where group_id = matchloom.group_id('default', $1) and reference_id = 'b'`,
      [group.name],
    );
    await group.import({ left: csv('id,topic', 'd,tax') });
    await expect(group.import({ left: csv('id,topic', 'new,tax') })).rejects.toMatchObject({ code: 'no-such-column' });
    const [a, b, c, d] = ROWS;
    await expectListsOf(group, [{ ...a, role: 'mentor' }, { ...b, role: 'élève' }, c, { ...d, topic: 'tax' }]);
    expect((await group.matches('a', { side: 'right' })).pending).toBe(false);
  });

  test('a model that gains or changes one moves the nodes, and loses none', async () => {
    const rows = [...ROWS, { id: 'e', role: 'staff', topic: 'law' }];
    const group = await imported(rows, PLAIN);
    await group.exclude([['b', 'a']]);
    for (const sides of [{}, { left: 'mentor', right: 'élève' }, { right: 'staff' }, {}]) {
      const next = { ...PLAIN, partition: { ...partition, ...sides } };
      await group.setModel(next);
      await expectListsOf(group, rows, next, [
        ['a', 'b'],
        ['b', 'a'],
      ]);
    }
    expect(await group.matches('e', { side: 'right' })).toMatchObject({ matches: [], pending: false });
    const misspelt = { ...PLAIN, partition: { ...partition, column: 'rôle' } };
    await expect(group.setModel(misspelt)).rejects.toMatchObject({ code: 'bad-partition' });
  });

  test('an id has two nodes if a table gives it both roles, or the sides share their ids', async () => {
    const both = [...ROWS, { ...ROWS[0], role: 'mentor' }];
    const group = await imported(ROWS);
    await group.import({ left: both });
    await group.putNode('a', { role: 'mentor', topic: 'law' });
    await expectListsOf(group, both);

    const numbered = ['élève 1', 'élève 2', 'élève 3', 'élève 4', 'mentor 1', 'mentor 2', 'mentor 3', 'mentor 4']
      .map((text) => text.split(' '))
      .map(([role, id]) => ({ id, role, topic: 'law' }));
    const shared = await imported(numbered.slice(0, 6));
    await shared.import({ left: [numbered[6]] });
    await insert(shared, 'right', '4', { role: 'mentor', topic: 'law' });
    await expectListsOf(shared, numbered);

    const inTwoTables = suite.newGroup();
    for (const left of [numbered.slice(0, 4), numbered.slice(4)]) await inTwoTables.import({ left, model });
    await expectListsOf(inTwoTables, numbered);
  });

  test('SQL folds a role as files do', async () => {
    const letters = fc.constantFrom(...Array.from('aZ1.0 \t\u00a0\u200bÉe\u0301İıΣςЖẞＡ导😀'));
    const roles = fc.sample(fc.string({ unit: letters, maxLength: 6 }), { seed: 1, numRuns: 2000 });
    const { rows } = await database.query('select matchloom.fold_role(role) from unnest($1::text[]) role', [roles]);
    expect(rows.map(({ fold_role }) => fold_role)).toEqual(roles.map(foldRole));
  });
});
