import { expect, test } from 'vitest';
import { match, type Model, type Note } from '../../src/index.js';
import { csv, idsOf } from './invented.js';

const left = csv('id,level,highest', 'a,30,50', 'b,40,50', 'c,35,50', 'd,-99,');
const rule = { rule: 'between', column: 'level', max: 'highest' } as const;

test.each<[string, Model['rules'], string[], number]>([
  ['is a blank, with a note', [rule], ['b', 'c'], 1],
  ['is so inside another rule too', [{ rule: 'any', rules: [rule] }], ['b', 'c'], 1],
  ['is a value if the rule says so', [{ ...rule, unknown: null }], ['b', 'c', 'd'], 0],
])('a stand-in under between %s', async (_, rules, partners, noteCount) => {
  const notes: Note[] = [];
  const [first] = await match({ left, model: { fields: [], rules }, onNote: (note) => notes.push(note) });
  expect(idsOf(first.matches).sort()).toEqual(partners);
  expect(notes.filter(({ code }) => code === 'counted-as-blank')).toHaveLength(noteCount);
});
