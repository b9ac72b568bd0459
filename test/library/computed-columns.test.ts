import { expect, onTestFinished, test } from 'vitest';
import { match, type Model } from '../../src/index.js';
import { startServer } from '../http/test-server.js';
import { describeOnPostgres } from '../support/databases.js';
import { all, crowd, csv, idsOf, MODEL, noteTaker, openForSuite } from './invented.js';

const STUDENTS = csv('student,first_choice,born', 's1,p2,2001-05-01', 's2,p1,2003-02-11', 's3,p2,1999-12-31');
const PROJECTS = csv('code,oldest', 'p1,40', 'p2,30', 'p3,40');
const CHOICES = {
  id: { left: 'student', right: 'code' },
  today: '2031-01-01',
  derive: { age: { yearsSince: 'born' } },
  fields: [{ column: 'first_choice', against: 'code', compare: 'category' }],
  rules: [{ rule: 'between', column: 'age', max: 'oldest' }],
} satisfies Model;

describeOnPostgres('columns that a stored node does not hold', (databases) => {
  const suite = openForSuite(databases);

  test('are read as in files, and no write or cycle says that they are lacking', async () => {
    const [group, notes] = [suite.newGroup(), noteTaker()];
    await group.import({ left: STUDENTS, right: PROJECTS, model: CHOICES, strict: true, ...notes });
    await group.cycle(notes);
    const lists = await all(group.export());
    expect(lists).toEqual(await match({ left: STUDENTS, right: PROJECTS, model: CHOICES }));
    expect(lists.map(({ matches }) => idsOf(matches))).toEqual([['p2'], ['p1'], []]);

    await group.import({ left: csv('student,first_choice,born', 's4,p3,2004-01-01'), ...notes });
    expect(await group.cycle(notes)).toMatchObject({ kind: 'incremental' });
    expect(notes.text()).not.toMatch(/lack|no column/);
    const [{ fields }] = (await group.matches('s4', { explain: true })).matches;
    expect(fields).toMatchObject([{ similarity: 1, partnerValues: { code: 'p3' } }]);
    expect(await group.explain('s3', 'p2')).toMatchObject({ verdict: 'rule', score: 1 });
    expect(idsOf(await group.search({ code: 'p2', oldest: 50 }, { side: 'right' })).sort()).toEqual(['s1', 's3']);
    expect(await group.search({ oldest: 50 }, { side: 'right' })).toEqual([]);
  });

  test.each(['code', 'id', 'reference_id'])('give the id to a later model as "%s"', async (against) => {
    const group = suite.newGroup();
    await group.import({ left: STUDENTS, right: PROJECTS, model: { id: CHOICES.id, fields: [] } });
    const model: Model = { fields: [{ column: 'first_choice', against, compare: 'category' }] };
    expect(idsOf(await group.preview('s3', model))).toEqual(['p2']);
    await group.setModel(model);
    await group.cycle();
    expect(idsOf((await group.matches('s3')).matches)).toEqual(['p2']);
  });

  test('follow a first date, or a new spelling of dates, with a refit', async () => {
    const group = suite.newGroup();
    const model: Model = { ...CHOICES, id: 'id', fields: [{ column: 'age', compare: 'number', scale: 10 }], rules: [] };
    await group.import({ left: csv('id,born', 'a,2001-05-01', 'b,1990-05-01', 'c,'), model });
    await group.cycle();
    await group.putNode('d', { born: '25/03/2001' });
    await group.cycle();
    expect((await group.matches('d')).matches[0]).toMatchObject({ referenceId: 'a', score: 1 });
  });

  test('work over HTTP, with balance', async () => {
    const server = await startServer(suite.loom);
    onTestFinished(() => server.close());
    const send = async (method: string, path: string, body?: object) =>
      (await server.send(method, `/v1/domains/default/groups/served${path}`, { body })).json;
    const fields = [{ column: 'age', compare: 'number', scale: 30 }];
    await send('PUT', '', { model: { topK: 2, balance: 1, derive: CHOICES.derive, fields } });
    for (const year of [1970, 1980, 1981, 1983, 1990])
      await send('PUT', `/nodes/${year}`, { metadata: { born: `${year}-01-01` } });
    await suite.loom.group('served').cycle();

    expect(await send('GET', '')).toMatchObject({ fresh: true, dueAt: expect.stringMatching(/T00:00:00/) });
    expect((await send('GET', '/nodes/1970')).metadata).toEqual({ born: '1970-01-01' });
    const { matches } = await send('POST', '/search?explain=true', { metadata: { born: '1982-01-01' } });
    expect(matches[0].fields).toMatchObject([{ label: 'age' }, { label: 'balance', values: { '(allowance)': '' } }]);
  });

  test.each(['any', 'none'] as const)('an unreadable wish inside "%s" is refused', async (rule) => {
    const group = suite.newGroup();
    const model: Model = { ...CHOICES, rules: [{ rule, rules: [...CHOICES.rules, { rule: 'same', column: 'team' }] }] };
    const left = csv('student,first_choice,born,team', 's1,p2,2001-05-01,x');
    const refused = { code: 'unreadable-wish' };
    const bad = csv('code,oldest,team', 'p1,40,y', 'p2,youngish,x');
    await expect(group.import({ left, right: bad, model })).rejects.toMatchObject(refused);
    await group.import({ left, right: csv('code,oldest,team', 'p1,40,y'), model });
    for (const _ of ['before its first fit', 'under it']) {
      await expect(group.putNode('p2', { oldest: 'youngish' }, { side: 'right' })).rejects.toMatchObject(refused);
      await expect(group.import({ right: bad })).rejects.toMatchObject(refused);
      await group.cycle();
    }
  });
});

test('balance takes no column of a file for its own', async () => {
  const rows = crowd(60);
  const model: Model = { ...MODEL, topK: 3, balance: 1 };
  const left = rows.map((row) => ({ ...row, allowance: row.age % 2 }));
  expect(await match({ left, model })).toEqual(await match({ left: rows, model }));
});
