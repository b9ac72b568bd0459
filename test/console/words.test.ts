import fc from 'fast-check';
import { expect, test } from 'vitest';
import { brokenRuleSentences } from '../../console/src/words/broken-rule.js';
import { percent } from '../../console/src/words/numbers.js';
import { inPlainWords } from '../../console/src/words/plain-words.js';
import { exactPercent, percentsApart, percentUnder, shareTexts } from '../../console/src/words/scores.js';
import type { Row } from '../../src/index.js';
import type { PlainRule, Rule } from '../../src/rules/rule.js';
import { explainPair } from '../../src/scoring/explain.js';
import { snapshotOf } from '../support/snapshots.js';

const numberIn = (text: string) => (text.startsWith('<') ? 0 : parseFloat(text));
const millionths = fc.integer({ min: 0, max: 1e6 }).map((units) => units / 1e6);

test('shares add up to the score that is shown, and none is off by more than a point', () => {
  const weighted = fc.array(fc.tuple(fc.integer({ min: 1, max: 9 }), fc.oneof(millionths, fc.constant(1))), {
    minLength: 1,
  });
  fc.assert(
    fc.property(weighted, (fields) => {
      const total = fields.reduce((sum, [weight]) => sum + weight, 0);
      const shares = fields.map(([weight, similarity]) => ({ share: (weight * similarity) / total }));
      const score = Number(shares.reduce((sum, { share }) => sum + share, 0).toFixed(6));
      const shown = shareTexts(shares, score).map(numberIn);
      expect(shown.reduce((sum, part) => sum + part)).toBe(numberIn(percent(score)));
      shown.forEach((part, at) => expect(Math.abs(part - 100 * shares[at].share)).toBeLessThan(1.000001));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('scores that differ are shown with the digits that tell them apart', () => {
  expect([percentUnder(0.3097, 0.31), percentUnder(0.2, 0.315), exactPercent(0.315)]).toEqual([
    '30.97%',
    '20%',
    '31.5%',
  ]);
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 990_000 }), fc.integer({ min: 1, max: 10_000 }), (units, gap) => {
      const [low, high] = [units / 1e6, (units + gap) / 1e6];
      expect(numberIn(percentUnder(low, high))).toBeLessThan(numberIn(exactPercent(high)));
      expect(new Set(percentsApart(low, high)).size).toBe(2);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

const AGE: Rule = { rule: 'between', column: 'age', min: 'from', max: 'to' };
const NEAR: PlainRule = { rule: 'near', column: ['lat', 'lon'], km: 100 };
const REMOTE: PlainRule = { rule: 'is', column: 'remote', values: ['yes'], side: 'right' };
const [EQUATOR, NORTH] = [
  { lat: 0, lon: 10 },
  { lat: 1, lon: 10 },
];

test.each<[Rule, Row, Row, string]>([
  [
    AGE,
    { age: 30, from: 20, to: 60 },
    { age: 50, from: 40, to: 55 },
    'Wren’s age, 30, is outside Ibis’s range, 40 to 55.',
  ],
  [
    AGE,
    { age: 30, from: 51, to: '' },
    { age: 50, from: '', to: 29 },
    'Ibis’s age, 50, is outside Wren’s range, at least 51. Wren’s age, 30, is outside Ibis’s range, at most 29.',
  ],
  [
    AGE,
    { age: '', from: 20, to: 60 },
    { age: 50, from: 40, to: 55 },
    'Wren’s age is blank, and Ibis asks for 40 to 55.',
  ],
  [
    AGE,
    { age: 45, from: 'ripe', to: 60 },
    { age: 50, from: 40, to: 55 },
    'Wren’s from, ripe, cannot be read, so Wren accepts nobody.',
  ],
  [
    { rule: 'same', column: 'Where?', against: 'venue' },
    { 'Where?': 'Hall' },
    { venue: 'Park' },
    'Wren’s answer to “Where?”, Hall, is not the same as Ibis’s venue, Park.',
  ],
  [
    { rule: 'different', column: 'team' },
    { team: 'Red' },
    { team: 'red' },
    'Wren’s team, Red, is the same as Ibis’s, red.',
  ],
  [
    { rule: 'shares', column: 'days' },
    { days: 'Mon|Tue' },
    { days: 'Fri' },
    'Wren’s days, Mon|Tue, has nothing in common with Ibis’s, Fri.',
  ],
  [
    { rule: 'among', column: 'town', wanted: 'towns' },
    { town: 'York', towns: 'Hull|York' },
    { town: 'Bath', towns: '' },
    'Ibis’s town, Bath, is not among those that Wren wants, Hull|York.',
  ],
  [
    { rule: 'covers', column: 'has', wanted: 'needs' },
    { has: 'van', needs: '' },
    { has: 'saw', needs: 'van|saw' },
    'Wren’s has, van, lacks some of what Ibis needs, van|saw.',
  ],
  [
    { rule: 'any', rules: [REMOTE, NEAR] },
    EQUATOR,
    { ...NORTH, remote: 'no' },
    'No condition is met: Ibis’s remote is no, and must be yes; Wren and Ibis are 111.2 km apart, and the limit is 100 km.',
  ],
  [
    { rule: 'none', rules: [{ rule: 'same', column: 'team' }] },
    { team: 'Red' },
    { team: 'Red' },
    'A pair is never allowed if both have the same “team”. Wren’s team is Red; Ibis’s team is Red.',
  ],
])('a broken rule is told with both people’s values: %j', (rule, wren, ibis, expected) => {
  const [left, right] = [wren, ibis].map((row) => [
    { id: 'x', ...Object.fromEntries(Object.entries(row).map(([column, value]) => [column, String(value)])) },
  ]);
  const snapshot = snapshotOf({ left, right, model: { fields: [], rules: [rule] } });
  const [ofLeft, ofRight] = [
    { name: 'Wren', side: 'left' },
    { name: 'Ibis', side: 'right' },
  ] as const;
  const told = (owner: typeof ofLeft | typeof ofRight) =>
    explainPair(snapshot, owner.side, 0, 0).ruleFacts.flatMap((facts) =>
      brokenRuleSentences(
        facts,
        { owner, partner: owner === ofLeft ? ofRight : ofLeft },
        { left: 'Learners', right: 'Coaches' },
      ),
    );
  expect(told(ofLeft).join(' ')).toBe(expected);
  expect(told(ofRight).sort()).toEqual(told(ofLeft).sort());
});

test.each([
  ['The kept pairs give some nodes more partners', 'The kept pairs give some people more partners'],
  ['Replacing would delete 9 of the 13 left nodes.', 'Replacing would delete 9 of the 13 Mentees.'],
  ['how many each right node can take', 'how many each one of the Mentors can take'],
  ['Column "age" (right): 1 cell', 'Column "age" (Mentors): 1 cell'],
  [
    'The left table has no column "the nodes", which the model reads, so its new nodes have no value there.',
    'The file of Mentees has no column "the nodes", which the matching uses, so its new people have no value there.',
  ],
  ['the nodes.csv: line 4 is read as a node.', 'the nodes.csv: line 4 is read as a person.'],
])('the server’s words become the user’s, and the user’s own text stays: %s', (said, shown) => {
  const sides = { left: 'Mentees', right: 'Mentors' };
  expect(inPlainWords(said, { sides, members: ['person', 'people'] })).toBe(shown);
});
