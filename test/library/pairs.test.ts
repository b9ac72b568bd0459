import { expect, test } from 'vitest';
import { match, type MatchList, type PairSource } from '../../src/index.js';
import { describeOnPostgres } from '../support/databases.js';
import { all, csv, idsOf, openForSuite } from './invented.js';

const model = { fields: [] };
const sideOf = (column: string, ids: string[]): object[] => ids.map((id) => ({ [column]: id }));
const APART = { left: sideOf('id', ['ann', 'bo', 'émile']), right: sideOf('id', ['Xu', 'Yan']), model };
const NUMBERED = {
  left: sideOf('mentee_id', ['1', '2', '3', '4']),
  right: sideOf('mentor_id', ['1', '2', '9']),
  model,
};
const ONE_SIDE = { left: sideOf('id', ['ann', 'bo', 'Cy', 'CY']), model };

type Nodes = { left: object[]; right?: object[]; model: object };

function barredIn(lists: MatchList[], { left, right = left }: Nodes): string[] {
  const partners = right.map((row) => Object.values(row)[0] as string);
  return lists.flatMap(({ referenceId: id, matches }) =>
    partners
      .filter((other) => !idsOf(matches).includes(other) && (right !== left || id < other))
      .map((other) => `${id}-${other}`),
  );
}

const READ: [string, Nodes, PairSource, string[]][] = [
  ['a header', APART, csv('left,right', 'ann,Xu'), ['ann-Xu']],
  ['no header', APART, csv('ann,Xu', 'bo,Yan'), ['ann-Xu', 'bo-Yan']],
  ['one row and no header', ONE_SIDE, csv('bo,ann'), ['ann-bo']],
  ['the index of a data frame', NUMBERED, csv(',l,r', '0,3,1'), ['3-1']],
  ['the right side first', APART, csv('a,b', 'Xu,ann', 'Yan,gone'), ['ann-Xu']],
  ['both orders', APART, csv('Xu,ann', 'bo,Yan'), ['ann-Xu', 'bo-Yan']],
  ['other capitals', APART, csv('a,b', 'XU,ÉMILE'), ['émile-Xu']],
  ['ids of both sides, as written', NUMBERED, csv('a,b', '1,2'), ['1-2']],
  ['ids of both sides, which fit only when turned', NUMBERED, csv('a,b', '1,2', '9,3'), ['2-1', '3-9']],
  ['ids of both sides, under a header that turns them', NUMBERED, csv('mentor_id,mentee_id', '1,2'), ['2-1']],
  ['JSON', APART, csv('[{"a": "ann", "b": "yan"}]'), ['ann-Yan']],
  ['a program’s pairs in other capitals, or turned', APART, [['XU', 'Bo']], ['bo-Xu']],
  [
    'a program’s pair that waits for its node',
    NUMBERED,
    [
      ['1', '4'],
      ['3', '1'],
    ],
    ['3-1'],
  ],
];

const REFUSED: [string, Nodes, PairSource][] = [
  ['rows that fit in opposite orders', NUMBERED, csv('a,b', '1,2', '9,3', '4,1')],
  ['an id that two nodes fit', ONE_SIDE, csv('a,b', 'ann,cy')],
];

test.each(READ)('match reads exclusions with %s', async (_, nodes, exclusions, barred) => {
  expect(barredIn(await match({ ...nodes, exclusions }), nodes)).toEqual(barred);
});

test.each(REFUSED)('match refuses exclusions with %s', async (_, nodes, exclusions) => {
  await expect(match({ ...nodes, exclusions })).rejects.toMatchObject({ code: 'ambiguous-pairs' });
});

test('match refuses a file of exclusions that names no node', async () => {
  const exclusions = csv('a,b', 'ann@example.org,xu@example.org');
  await expect(match({ ...APART, exclusions })).rejects.toMatchObject({ code: 'not-pairs' });
});

describeOnPostgres('a stored group', (databases) => {
  const suite = openForSuite(databases);

  test.each(READ)('reads exclusions with %s, and undoes them', async (_, nodes, exclusions, barred) => {
    const group = suite.newGroup();
    await group.import(nodes);
    await group.exclude(exclusions);
    await group.cycle();
    expect(barredIn(await all(group.export()), nodes)).toEqual(barred);
    await group.allow(exclusions);
    expect((await group.status()).exclusions).toBe(0);
  });

  test.each(REFUSED)('refuses exclusions with %s', async (_, nodes, exclusions) => {
    const group = suite.newGroup();
    await group.import(nodes);
    await expect(group.exclude(exclusions)).rejects.toMatchObject({ code: 'ambiguous-pairs' });
  });

  test('tells a pair from a header before its nodes have come', async () => {
    const group = suite.newGroup();
    await group.setModel(model);
    expect(await group.exclude(csv('u1,u2', 'u30,u4'))).toEqual({ changed: 2 });
    expect(await group.exclude(csv('id1,id2', 'u5,u6'))).toEqual({ changed: 1 });
    const names = csv('ann,bo', 'cy,di');
    await expect(group.exclude(names)).rejects.toMatchObject({ code: 'header-unclear' });
    expect(await group.exclude(names, { header: false })).toEqual({ changed: 2 });
  });
});
