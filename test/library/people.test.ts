import { describe, expect, test } from 'vitest';
import { type Group, inferModel, match, type MatchList, type MatchOptions, type Note } from '../../src/index.js';
import { describeOnPostgres } from '../support/databases.js';
import { all, csv, idsOf, inByteOrder, openForSuite } from './invented.js';

const partnersOf = (lists: MatchList[]): Record<string, string[]> =>
  Object.fromEntries(lists.map(({ referenceId, matches }) => [referenceId, idsOf(matches).sort()]));

const HEADER = 'Timestamp,Email Address,Your name,Topic';
const ANSWERS = [
  '2031-03-01 10:00,ana@example.org,Ana Reed,law',
  '2031-03-02 10:00,bo@example.org,Bo Lund,law',
  '2031-03-03 10:00,cy@example.org,Cy Park,tax',
  '2031-03-04 10:00,di@example.org,Di Moss,tax',
];
const AGAIN = '2031-03-09 10:00,Ana@Example.org,ana reed,tax';
const sentTwice = csv(HEADER, ...ANSWERS, AGAIN);
const TOPIC = { fields: [{ column: 'topic', compare: 'category' as const }] };

const BOTH_SIDES = {
  left: csv('id,email,topic', 'a,wren@example.org,law', 'b,rook@example.org,law', 'c,lark@example.org,tax'),
  right: csv('id,Your e-mail,topic', 'x,Wren@example.org,law', 'y,kite@example.org,law', 'z,swan@example.org,tax'),
};

describe('a form that was sent twice', () => {
  test('is an error that gives the lines', async () => {
    await expect(match({ left: sentTwice })).rejects.toMatchObject({
      code: 'duplicate-person',
      problem: expect.stringContaining('lines 2 and 6'),
    });
  });

  test.each([
    ['first', { 1: ['2'], 2: ['1'], 3: ['4'], 4: ['3'] }],
    ['last', { 2: [], 3: ['4', '5'], 4: ['3', '5'], 5: ['3', '4'] }],
    ['keep', { 1: ['2'], 2: ['1'], 3: ['4', '5'], 4: ['3', '5'], 5: ['3', '4'] }],
  ] as const)('keeps the %s, and so does the model that is printed for it', async (duplicates, partners) => {
    const options = { left: sentTwice, duplicates };
    expect(partnersOf(await match(options))).toEqual(partners);
    expect(partnersOf(await match({ ...options, model: (await inferModel(options)).model }))).toEqual(partners);
  });

  test('leaves its exclusions to the row that stays', async () => {
    const lists = await match({ left: sentTwice, duplicates: 'last', exclusions: [['1', '3']] });
    expect(partnersOf(lists)[5]).toEqual(['4']);
  });

  test.each<[string, Partial<MatchOptions>]>([
    ['two names at one address', { left: csv(HEADER, ...ANSWERS, AGAIN.replace('ana reed', 'Eli Reed')) }],
    ['a written model', { model: TOPIC }],
    ['linkage', { preset: 'linkage' }],
    [
      'jobs of one recruiter',
      { left: csv('email,topic', ...Array.from('aabbb').map((job) => `hr@example.org,${job}x`)) },
    ],
  ])('is not seen in %s', async (_, options) => {
    expect(await match({ left: sentTwice, ...options })).toHaveLength(5);
  });
});

test('one id on rows that differ keeps the first or the last, and never both', async () => {
  const options = { left: csv('id,topic', 'a,law', 'b,law', 'c,tax', 'a,tax'), model: TOPIC };
  expect(partnersOf(await match({ ...options, duplicates: 'first' })).a).toEqual(['b']);
  expect(partnersOf(await match({ ...options, duplicates: 'last' })).a).toEqual(['c']);
  await expect(match({ ...options, duplicates: 'keep' })).rejects.toMatchObject({ code: 'duplicate-id' });
  await expect(match({ ...options, duplicates: 'both' as never })).rejects.toMatchObject({ code: 'bad-argument' });
});

test('numbered rows come with a column that would serve, and each side may name its own', async () => {
  const notes: Note[] = [];
  await match({ left: csv(HEADER, ...ANSWERS), onNote: (note) => notes.push(note) });
  expect(notes.find(({ code }) => code === 'id-column-chosen')?.message).toContain('"Email Address"');
  const lists = await match({ ...BOTH_SIDES, model: { id: 'email' }, overrides: { id: { right: 'your e-mail' } } });
  expect(partnersOf(lists)['wren@example.org']).toEqual(['kite@example.org']);
});

test('a person on both sides is not their own partner, unless they are to be linked', async () => {
  const partners = { a: ['y'], b: ['x', 'y'], c: ['z'] };
  expect(partnersOf(await match(BOTH_SIDES))).toEqual(partners);
  expect(partnersOf(await match({ ...BOTH_SIDES, side: 'right' })).x).toEqual(['b']);
  expect(partnersOf(await match({ ...BOTH_SIDES, model: (await inferModel(BOTH_SIDES)).model }))).toEqual(partners);
  expect(partnersOf(await match({ ...BOTH_SIDES, preset: 'linkage' })).a).toContain('x');
});

describeOnPostgres('people in a stored group', (databases) => {
  const suite = openForSuite(databases);
  const idsIn = async (group: Group): Promise<string[]> => idsOf((await group.nodes()).items);

  test('are known by their addresses in later exports of the form', async () => {
    const group = suite.newGroup();
    await group.import({ left: csv(HEADER, ...ANSWERS.slice(0, 3)) });
    const later = csv(HEADER, ANSWERS[3], AGAIN, ANSWERS[1]);
    expect(await group.import({ left: later })).toMatchObject({ added: 1, updated: 1, unchanged: 1 });
    await expect(group.import({ left: sentTwice })).rejects.toMatchObject({ code: 'duplicate-person' });
    expect(await group.import({ left: sentTwice, duplicates: 'last' })).toMatchObject({ unchanged: 4, deleted: 0 });
    expect(await idsIn(group)).toEqual(['ana', 'bo', 'cy', 'di'].map((name) => `${name}@example.org`));
  });

  test('who answer again under a new id replace their first answer, and keep its exclusions', async () => {
    const [group, rows] = [suite.newGroup(), [...ANSWERS, AGAIN].map((row, at) => `r${at},${row}`)];
    await group.import({ left: csv(`ID,${HEADER}`, ...rows.slice(0, 4)) });
    await group.exclude([['r2', 'r0']]);
    await group.import({ left: csv(`ID,${HEADER}`, ...rows), duplicates: 'last' });
    await group.cycle();
    expect(partnersOf(await all(group.export()))).toEqual({ r1: [], r2: ['r3'], r3: ['r2', 'r4'], r4: ['r3'] });
  });

  test.each([
    ['first', ['r0', 'r1', 'r2', 'r3', 'r5']],
    ['last', ['r1', 'r2', 'r3', 'r4', 'r5']],
    ['keep', ['r0', 'r1', 'r2', 'r3', 'r4', 'r5']],
  ] as const)('who answer again in a later import are refused, or the %s stays', async (duplicates, ids) => {
    const group = suite.newGroup();
    await group.import({ left: csv(`ID,${HEADER}`, ...ANSWERS.map((row, at) => `r${at},${row}`)) });
    const left = csv(`ID,${HEADER}`, `r4,${AGAIN}`, `r5,${ANSWERS[1].replace('Bo Lund', 'Eli Lund')}`);
    await expect(group.import({ left })).rejects.toMatchObject({ code: 'duplicate-person' });
    await group.import({ left, duplicates });
    expect(await idsIn(group)).toEqual(ids);
  });

  test('are not seen in one more job of a recruiter', async () => {
    const group = suite.newGroup();
    const jobs = Array.from('aabbba', (topic, id) => ({ id, email: 'hr@example.org', topic: `${topic}x` }));
    await group.import({ left: jobs.slice(0, 5) });
    expect(await group.import({ left: jobs.slice(5) })).toMatchObject({ added: 1 });
  });

  test.each(['id', 'email'])(
    'are not their own partners, with ids in the column %s, also after repairs',
    async (id) => {
      const group = suite.newGroup();
      const person = (side: string, n: number, email = n) => ({
        ...(id === 'id' && { id: `${side}${n}` }),
        email: `p${email}@example.org`,
        topic: ['law', 'tax'][n % 2],
      });
      const left = Array.from({ length: 30 }, (_, n) => person('l', n));
      const right = Array.from({ length: 30 }, (_, n) => person('r', n + 20));
      await group.import({ left, right });
      await group.cycle();

      right.push(person('r', 4));
      left.push(person('l', 41));
      if (id === 'id') [left[22], left[3]] = [person('l', 22, 99), person('l', 3, 45)];
      await group.import({ left, right });
      const [owner, self] = [left[4][id]!, right[30][id]!];
      expect(await group.explain(owner, self)).toMatchObject({ verdict: 'self' });
      expect(await group.cycle()).toMatchObject({ kind: 'incremental' });
      for (const side of ['left', 'right'] as const) {
        const lists = await all(group.export({ side }));
        expect(lists).toEqual(inByteOrder(await match({ left, right, side, overrides: { id } })));
      }
      expect(idsOf((await group.matches(owner)).matches).sort()).toEqual(
        right.flatMap((other) => (other.topic === 'law' && other[id] !== self ? String(other[id]) : [])).sort(),
      );
    },
  );
});
