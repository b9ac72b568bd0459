// Files as spreadsheets and survey tools save them, each with its right result. All values are invented.
import { expect, test } from 'vitest';
import { inferModel } from '../../src/index.js';
import { describeBothWays, type Input, type Outcome } from './ways.js';

const at = (name: string) => `test/fixtures/inputs/${name}`;
const byTeam = { model: at('team.json') };
const bestOnly = { overrides: { topK: 1 } };

const pairsOf = ({ rows }: Outcome) => rows.map(([id, partner]) => `${id}-${partner}`).sort();
const perfectPairsOf = (outcome: Outcome) => pairsOf({ ...outcome, rows: outcome.rows.filter((row) => row[2] === 1) });
/** What a stored group says twice, on import and in its cycle, counts once. */
const scoredIn = ({ notes }: Outcome) => [
  ...new Set(
    notes
      .filter(({ code, message }) => code === 'column-judged' && message.startsWith('Scoring'))
      .map(({ message }) => message),
  ),
];

describeBothWays((run) => {
  const runOn = (name: string, more: Partial<Input> = {}) => run({ left: at(name), ...more });

  test.each<[string, Partial<Input>, string[]]>([
    ['inline-value.xlsx', byTeam, ['101-102', '102-101']],
    ['merged.xlsx', byTeam, ['a-b', 'b-a', 'c-d', 'd-c']],
    ['two-sheets.xlsx', { ...byTeam, sheet: 'Mentees', rightSheet: 'Mentors' }, ['a-m', 'b-n']],
    ['encoding.csv', byTeam, ['张伟-李娜', '李娜-张伟']],
  ])('%s has its pairs at 1', async (name, options, pairs) => {
    expect(perfectPairsOf(await runOn(name, options))).toEqual(pairs);
  });

  test.each<[string, string[]]>([
    ['time-of-day.csv', ['a-b', 'b-a', 'e-f', 'f-e']],
    ['bands.csv', ['a-b']],
  ])('%s holds quantities', async (name, pairs) => {
    expect(pairsOf(await runOn(name, bestOnly))).toEqual(expect.arrayContaining(pairs));
  });

  test.each([
    ['no-header.csv', 'header-unclear', /./],
    ['sent-twice.csv', 'duplicate-person', /2\D+3/],
    ['forms/mentees-one-twice.csv', 'duplicate-person', /\d+\D+\d+/],
    ['rounded-code.csv', 'nothing-to-score', /"barcode": .*digits were lost/],
    ['cut-vector.csv', 'nothing-to-score', /"embedding": .*cut short/],
  ])('%s is refused as %s', async (name, code, problem) => {
    await expect(runOn(name)).rejects.toMatchObject({ code, problem: expect.stringMatching(problem) });
  });

  test('a hidden row is read, with a note', async () => {
    const outcome = await runOn('hidden-row.xlsx', byTeam);
    expect(outcome.ids).toEqual(['a', 'b', 'withdrawn']);
    expect(outcome.notes.map(({ code }) => code)).toContain('hidden-rows');
  });

  test('a band of section names is no header', async () => {
    expect((await runOn('band-header.xlsx')).ids).toEqual(['a', 'b', 'c']);
  });

  test('a file that is said to have no header keeps its first person', async () => {
    expect((await runOn('no-header.csv', { header: false })).ids).toHaveLength(5);
  });

  test('a wish with a unit is read', async () => {
    expect(pairsOf(await runOn('unread-wish.csv', { model: at('max-age.json') }))).toEqual([
      'a-c',
      'b-c',
      'c-a',
      'c-b',
    ]);
  });

  test('the cap on fields keeps the questions before a long run of flags', async () => {
    const scored = scoredIn(await runOn('wide.csv', bestOnly));
    expect(scored).toHaveLength(32);
    expect(scored.join()).toMatch(/"Skill".*"Zone"/);
  });

  test.each([
    ['forms/mentees.csv', 'forms/mentors.csv'],
    ['forms/mentees-a-week-later.csv', 'forms/mentors.csv'],
    ['forms/ms-mentees.xlsx', 'forms/ms-mentors.xlsx'],
  ])('the four questions of %s and %s are paired, and nothing else is scored', async (left, right) => {
    expect(scoredIn(await runOn(left, { right: at(right) }))).toEqual([
      expect.stringMatching(/what you hope.* against .*your background": text/),
      expect.stringMatching(/When are you available.* against "When could you meet.*: list/),
      expect.stringMatching(/industry do you want.* against .*industry do you work in\?": category/),
      expect.stringMatching(/topics would you like.* against .*topics can you offer.*: list/),
    ]);
  });

  test('long options in one cell are a list', async () => {
    expect(scoredIn(await runOn('forms/long-options.csv'))).toEqual([expect.stringMatching(/Which topics.*: list/)]);
  });

  test('an answer on dates settles only the side that was ambiguous', async () => {
    const right = at('forms/dates-month-first.csv');
    await expect(runOn('forms/dates-either-way.csv', { right })).rejects.toMatchObject({ code: 'ambiguous-spelling' });
    const { model } = await inferModel({ left: at('forms/dates-either-way.csv'), right, order: 'dmy' });
    expect(perfectPairsOf(await runOn('forms/dates-either-way.csv', { right, model }))).toContain('ann-p');
  });
});
