import { describe, expect, test } from 'vitest';
import { NodeTable } from '../core/node-table.js';
import type { Note } from '../core/notes.js';
import { settleModel } from './settle-model.js';

/** The first line is the header. */
function side([header, ...rows]: string[]) {
  const nodes = new NodeTable();
  rows.forEach((row, at) =>
    nodes.append(
      `${at}`,
      header.split(',').map((name, cell) => [name, row.split(',')[cell]]),
    ),
  );
  return nodes;
}

function settle(left: string[], right?: string[], model = {}, strict = false) {
  const notes: Note[] = [];
  const { fields } = settleModel(
    model,
    { left: side(left), right: side(right ?? ['']) },
    { bipartite: Boolean(right), lackingColumn: 'error', strict, onNote: (note) => notes.push(note) },
  );
  return { fields, warnings: notes.filter(({ level }) => level === 'warning').map(({ code }) => code) };
}

const coded = (code: string, words = '') => expect.objectContaining({ code, problem: expect.stringContaining(words) });

describe('with nothing to score', () => {
  const people = ['email,gender', 'a@example.org,f', 'b@example.org,m'];

  test('the error gives the cause for each column', () => {
    expect(() => settle(people)).toThrow(coded('nothing-to-score', '"gender": sensitive'));
    expect(() => settle(['wants,land', 'a,UK', 'b,UK'], ['has,land', 'c,UK'])).toThrow(
      coded('nothing-to-score', 'no partner'),
    );
  });

  test.each([
    ['no fields', people, undefined, { fields: [] }],
    ['rules alone', people, undefined, { rules: [{ rule: 'same', column: 'gender' }] }],
    ['constant columns', ['email,land', 'a@example.org,UK', 'b@example.org,UK'], undefined, {}],
    ['one node so far', people.slice(0, 2), undefined, {}],
    ['an empty side so far', people, ['club'], {}],
  ])('a group is flat for %s', (_, left, right, model) => {
    expect(settle(left, right, model).fields).toEqual([]);
  });
});

describe.each([
  ['is empty on one side', ['team,age', ',30', 'n/a,40']],
  ['shares no value', ['team,age', 'green,30', 'grey,40']],
])('a column that %s', (_, right) => {
  const left = ['team,age', 'red,31', 'blue,41'];

  test.each([
    {},
    { fields: [{ column: 'team', compare: 'category' }] },
    { fields: [{ column: 'team', compare: 'list' }] },
  ])('is told of, and is an error when strict, under %j', (model) => {
    expect(settle(left, right, model).warnings).toEqual(['sides-differ']);
    expect(() => settle(left, right, model, true)).toThrow(coded('sides-differ', '"team"'));
    expect(settle(left, left, model, true).warnings).toEqual([]);
  });
});

test('a pairing that is likely, but not sure, is told of and not scored', () => {
  const left = ['Sector now,Sector next,age', 'law,tax,30', 'tax,law,40'];
  expect(settle(left, ['Field,age', 'law,30', 'tax,41'])).toEqual({
    fields: [{ column: 'age', compare: 'number' }],
    warnings: ['pairing-passed-over', 'pairing-passed-over'],
  });
});

test('the sections of one form, each empty on the other side, are paired', () => {
  const { fields } = settle(['wants,offers', 'law,', 'tax,'], ['wants,offers', ',tax', ',law'], {}, true);
  expect(fields).toEqual([{ column: 'wants', against: 'offers', compare: 'category' }]);
});
