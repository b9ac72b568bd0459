import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../core/errors.js';
import { parseModel } from './schema.js';

const parse = (value) => () => parseModel(value, 'model.json');
const field = (keys) => ({ fields: [{ column: 'a', ...keys }] });

test('a model with every key comes back as given, with no default filled in', () => {
  const model = {
    id: 'ref',
    topK: 1000,
    threshold: 0,
    matchType: 'bipartite',
    search: 'lsh',
    recall: 1,
    missing: [],
    partition: { column: 'role', left: 'mentee', right: 'mentor' },
    fields: [
      { column: 'a', compare: 'category', against: 'b', weight: 0.5 },
      { column: 'a', compare: 'list', separator: ';', over: 'against' },
      { column: 'a', compare: 'number', scale: 2, levels: ['low', 'high'], decimal: ',' },
      { column: 'a', compare: 'date', scale: 30, order: 'mdy' },
      { column: ['lat', 'lon'], compare: 'geo', scale: 5 },
      { column: 'a', compare: 'vector' },
      { column: ['a', 'b'], compare: 'text', against: 'c' },
    ],
    rules: [
      { rule: 'same', column: 'a' },
      { rule: 'different', column: 'a' },
      { rule: 'shares', column: 'a' },
      { rule: 'near', column: ['lat', 'lon'], km: 'limit', mutual: false },
      { rule: 'among', column: 'a', wanted: 'b' },
      { rule: 'between', column: 'a', max: 'b' },
    ],
  };
  expect(parse(model)()).toEqual(model);
  expect(parse({})()).toEqual({});
});

test.each([
  [{ top_k: 5 }, 'the model has the unknown key "top_k". Did you mean "topK"?'],
  [field({ compare: 'category', weight: 1e308 }), 'weight must be at most 1e+100'],
  [field({ compare: 'category', weight: 5e-324 }), 'weight must be at least 1e-100'],
  [{ feilds: [] }, 'Did you mean "fields"?'],
  [field({ compare: 'list', seperator: ',' }), 'fields[0] has the unknown key "seperator". Did you mean "separator"?'],
  [
    field({ compare: 'category', scale: 3 }),
    'It takes "compare", "column", "against", "normalize", "weight" and "ifBlank".',
  ],
  [field({ compare: 'numeric' }), 'not "numeric". Did you mean "number"?'],
  [field({ compares: 'list' }), 'Did you mean "compare" for "compares"?'],
  [field({ compare: 'number', scale: 0 }), 'fields[0].scale must be above 0, not 0.'],
  [field({ compare: 'number', levels: ['low', 'Low '] }), 'names a level twice'],
  [field({ compare: 'geo' }), 'fields[0].column must name two columns, as [latitude, longitude]'],
  [{ fields: [{ compare: 'list' }] }, 'fields[0].column is missing.'],
  [{ fields: ['age'] }, 'fields[0] must be an object, not "age".'],
  [{ rules: [{ rule: 'between', column: 'age' }] }, 'rules[0] needs "min" or "max"'],
  [{ rules: [{ rule: 'near', column: ['a', 'b'], km: true }] }, 'rules[0].km must be a number or text, not true.'],
  [{ topK: 1001 }, 'topK must be at most 1000, not 1001.'],
  [{ topK: 2.5 }, 'topK must be a whole number, not 2.5.'],
  [{ search: 'exakt' }, 'Did you mean "exact"?'],
  [{ partition: { column: 'a', left: 'x', right: 'X' } }, 'needs different values'],
  [{ matchType: 'symmetric', partition: { column: 'a', left: 'x', right: 'y' } }, 'cannot be "symmetric"'],
  [[], 'the model must be an object, not an array.'],
])('%j is refused', (model, message) => {
  expect(parse(model)).toThrow(message);
});

test('all faults come at once', () => {
  expect(parse({ treshold: 0.1, topK: '5', ...field({ compare: 'list', weight: -1 }) })).toThrow(
    /model.json has 3 faults:\n.*weight.*\n.*topK.*\n.*"threshold"\?/,
  );
});

test('any JSON is a model or an input error', () => {
  const anywhere = fc
    .jsonValue()
    .chain((value) => fc.constantFrom(value, { fields: [value] }, field({ compare: value })));
  fc.assert(
    fc.property(anywhere, (value) => {
      try {
        expect(parse(value)()).toEqual(value);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
