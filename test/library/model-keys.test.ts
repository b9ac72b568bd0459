import { describe, expect, test } from 'vitest';
import { match } from '../../src/index.js';

async function pairsOf(options) {
  const lists = await match(options);
  return lists.flatMap(({ referenceId, matches }) =>
    matches.map((entry) => `${referenceId} ${entry.referenceId} ${entry.score}`),
  );
}

describe('derived columns', () => {
  const left = [{ id: 'wish', min_age: 30, max_age: 31 }];
  const right = Object.entries({
    turns30: '2001-03-01',
    almost: '2001-03-02',
    leap: '2000-02-29',
    old: '1999-03-01',
    blank: '',
  }).map(([id, born]) => ({ id, born, age: 30 }));
  const derive = { age: { yearsSince: 'born' } };
  const rules = [{ rule: 'between', column: 'age', min: 'min_age', max: 'max_age' }];

  test('count whole years to today, in place of a stale column', async () => {
    const on = async (today) => (await pairsOf({ left, right, model: { derive, today, fields: [], rules } })).sort();
    expect(await on('2031-03-01')).toEqual(['wish leap 1', 'wish turns30 1']);
    expect(await on('2031-02-28')).toEqual(['wish leap 1', 'wish old 1']);
  });

  test("count to the run's date by default", async () => {
    const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
    const fields = [{ column: 'days', compare: 'boost', side: 'right', from: 1000, to: 0 }];
    const [{ matches }] = await match({
      left,
      right: [{ id: 'job', posted: daysAgo(250) }],
      model: { derive: { days: { daysSince: 'posted' } }, fields },
    });
    expect(matches[0].score).toBeCloseTo(0.75, 2);
  });

  test('are inferred from, in place of their dates', async () => {
    const [{ matches }] = await match({ left: right, model: { derive, today: '2031-03-01' }, explain: true });
    expect(matches[0].fields.map(({ label }) => label)).toEqual(['age']);
  });
});

test('the id column is a value to fields and rules', async () => {
  const left = [
    { student: 's1', first: 'P2', tutor: 'p1' },
    { student: 's2', first: 'p1', tutor: 'p1' },
  ];
  const right = [
    { project: 'p1', topic: 'law' },
    { project: 'p2', topic: 'law' },
  ];
  const model = {
    id: { left: 'student', right: 'project' },
    fields: [{ column: 'first', against: 'project', compare: 'category' }],
  };
  expect(await pairsOf({ left, right, model })).toEqual(['s1 p2 1', 's2 p1 1']);
  const rules = [{ rule: 'different', column: 'tutor', against: 'project' }];
  expect(await pairsOf({ left, right, model: { ...model, rules } })).toEqual(['s1 p2 1']);
});

describe('a model that cannot mean anything names its key and its column', () => {
  const left = [
    { id: 'a', town: 'Hull', years: 3, limit: 'young' },
    { id: 'b', town: 'York', years: 5 },
  ];
  const boost = { compare: 'boost', column: 'years', from: 0, to: 9 };
  test.each([
    [{ fields: [{ ...boost, to: 0 }] }, /fields\[0\].*"from" equal to "to".*"years"/],
    [{ fields: [{ ...boost, side: 'left' }] }, /fields\[0\], on "years", has a "side"/],
    [{ fields: [boost], matchType: 'bipartite' }, /fields\[0\], on "years", needs a "side"/],
    [{ fields: [{ ...boost, column: 'town' }] }, /"town".*fields\[0\]/],
    [{ rules: [{ rule: 'is', column: 'town', min: 3 }] }, /"town".*rules\[0\]/],
    [{ rules: [{ rule: 'is', column: 'years', min: 3, max: 2 }] }, /rules\[0\] has "min" above "max".*"years"/],
    [{ rules: [{ rule: 'is', column: 'years', max: 'soon' }] }, /"max".*"years"/],
    [{ rules: [{ rule: 'is', column: 'years' }] }, /rules\[0\] needs for "years"/],
    [{ rules: [{ rule: 'any', rules: [{ rule: 'none', rules: [] }] }] }, /rules\[0\]\.rules\[0\]\.rule/],
    [{ rules: [{ rule: 'any', rules: [{ rule: 'same', column: 'twon' }] }] }, /"twon".*"town"/],
    [{ rules: [{ rule: 'none', rules: [{ rule: 'between', column: 'years', max: 'limit' }] }] }, /"limit": "young"/],
    [{ derive: { age: { yearsSince: 'town' } } }, /"town".*derive\.age/],
    [{ derive: { age: { yearsSince: 'born' } } }, /"born"/],
    [{ derive: { age: {} } }, /derive\.age needs/],
    [{ today: '2031-02-30' }, /today/],
    [{ balance: 2 }, /balance/],
  ])('%j', async (model, words) => {
    const right = 'matchType' in model ? left : undefined;
    await expect(match({ left, right, model: { fields: [], ...model } })).rejects.toThrow(words);
  });
});

describe('a list that says "None"', () => {
  test('requires nothing', async () => {
    const [left, right] = [
      [{ id: 'ann', licences: 'hgv' }],
      [
        { id: 'free', required: 'None' },
        { id: 'crane', required: 'crane' },
      ],
    ];
    const rules = [{ rule: 'covers', column: 'licences', wanted: 'required' }];
    expect(await pairsOf({ left, right, model: { fields: [], rules } })).toEqual(['ann free 1']);
  });

  test.each([
    { rule: 'among', column: 'habits', wanted: 'rules_out' },
    { rule: 'shares', column: 'habits', against: 'rules_out' },
  ])('rules out nobody under $rule', async (rule) => {
    const left = [
      { id: 'a', habits: 'None', rules_out: 'none' },
      { id: 'b', habits: 'none', rules_out: 'smoking' },
      { id: 'c', habits: 'smoking', rules_out: 'None' },
    ];
    const pairs = await pairsOf({ left, model: { fields: [], rules: [{ rule: 'none', rules: [rule] }] } });
    expect(pairs.sort()).toEqual(['a b 1', 'a c 1', 'b a 1', 'c a 1']);
  });
});

describe('a rule on constants', () => {
  const [left, right] = [[{ id: 'ann' }], [{ id: 'job', place: 'Remote' }]];
  const modelOf = (rule) => ({
    fields: [],
    rules: [{ rule: 'any', rules: [{ rule: 'is', column: 'place', ...rule }] }],
  });

  test('asks for a side where only one has the column', async () => {
    await expect(match({ left, right, model: modelOf({ values: ['remote'] }) })).rejects.toMatchObject({
      code: 'no-such-column',
      fix: expect.stringContaining('"side"'),
    });
  });
});
