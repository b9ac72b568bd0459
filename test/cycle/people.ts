import fc from 'fast-check';
import type { Model } from '../../src/model/model.js';
import type { Row } from './test-group.js';

const orBlank = <Value>(value: fc.Arbitrary<Value>) => fc.option(value, { nil: undefined, freq: 8 });
const whole = (min: number, max: number) => fc.noBias(fc.integer({ min, max }));

/** Invented values. There are few of each, so that ties and blanks are common. */
export const metadata = fc.record({
  city: orBlank(fc.constantFrom('Oslo', 'oslo ', 'Lima', 'Pune')),
  team: orBlank(fc.constantFrom('red', 'green', 'blue')),
  age: orBlank(whole(20, 50)),
  tags: orBlank(fc.subarray(['a', 'b', 'c', 'd', 'e']).map((tags) => tags.join('|'))),
  joined: orBlank(whole(10, 28).map((day) => `2024-03-${day}`)),
  lat: whole(50, 53),
  lon: whole(8, 11),
  taste: orBlank(fc.tuple(whole(-1, 3), whole(0, 3), whole(0, 2))),
  wanted: fc.constantFrom(undefined, undefined, 'red|green', 'blue'),
  youngest: fc.constantFrom(undefined, undefined, 25, 35),
  about: fc.constantFrom('likes long walks', 'walks and talks', 'long talks', ''),
});

export function people(count: number, seed = 1): Row[] {
  return fc.sample(metadata, { numRuns: count, seed }).map((values, index) => ({ id: `n${index}`, ...values }));
}

export const PLAIN: Model = {
  topK: 3,
  fields: [
    { column: 'city', compare: 'category' },
    { column: 'age', compare: 'number', scale: 20, weight: 2 },
    { column: 'tags', compare: 'list', separator: '|' },
  ],
};

/** Between them, every rule and every comparator but text, whose statistics brute force would fit anew. */
export const MODELS: Model[] = [
  PLAIN,
  { topK: 2, fields: [] },
  { topK: 1, fields: [], rules: [{ rule: 'same', column: 'city' }] },
  {
    topK: 4,
    threshold: 0.4,
    fields: [
      { column: 'joined', compare: 'date', scale: 10 },
      { column: ['lat', 'lon'], compare: 'geo', scale: 300 },
      { column: 'taste', compare: 'vector' },
    ],
    rules: [
      { rule: 'different', column: 'team' },
      { rule: 'near', column: ['lat', 'lon'], km: 280 },
    ],
  },
  {
    ...PLAIN,
    rules: [
      { rule: 'among', column: 'team', wanted: 'wanted', separator: '|', mutual: false },
      { rule: 'between', column: 'age', min: 'youngest' },
      { rule: 'shares', column: 'tags', separator: '|' },
    ],
  },
];
