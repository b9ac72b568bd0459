import { describe, expect, test } from 'vitest';
import { cellsOf, rowsOf, snapshotOf } from '../../test/support/snapshots.js';
import { NodeTable } from '../core/node-table.js';
import { bruteForceLists } from '../scoring/brute-force.js';
import { explainEmptiness, explainPair } from '../scoring/explain.js';
import { SideSearcher } from '../search/side-searcher.js';
import { atOnce } from '../core/long-work/steps.js';
import { findTwins } from '../search/twins.js';
import { checkIncoming } from './check-values.js';
import { fitModel } from './fit.js';

const rows = (cells: string[], name = 'x') => cells.map((cell, row) => ({ id: `n${row}`, [name]: cell }));
const coded = (code: string) => expect.objectContaining({ code });
const fieldOf = (compare: string, more = {}) => ({ fields: [{ column: 'x', compare, ...more }] });

function nodesOf(left, right = []) {
  const nodes = { left: new NodeTable(), right: new NodeTable() };
  for (const row of left) nodes.left.append(row.id, cellsOf(row));
  for (const row of right) nodes.right.append(row.id, cellsOf(row));
  return nodes;
}

const fitFiles = (model, left, right?) =>
  fitModel(model, nodesOf(left, right), { bipartite: Boolean(right), lackingColumn: 'error' });

/** Through the kernel, and checked against scoring every pair. */
function pairsOf(snapshot) {
  const owners = snapshot.nodes.left.liveRows();
  const [ownerTwins, partnerTwins] = ['left', snapshot.partnerSide('left')].map((side) =>
    atOnce(findTwins(snapshot, side)),
  );
  const searcher = new SideSearcher({ view: snapshot.view('left'), ownerTwins, partnerTwins, depth: 100 });
  const found = rowsOf(snapshot, searcher.lists(owners));
  expect(found).toEqual(rowsOf(snapshot, bruteForceLists(snapshot, 'left', owners, 100)));
  return found.map(([id, other]) => `${id} ${other}`).sort();
}

describe('a write to a stored group', () => {
  const ISO = ['2024-03-25', '2024-03-02'];
  const incoming = (compare, stored, cells) => {
    const model = fieldOf(compare);
    return checkIncoming(model, snapshotOf({ left: rows(stored), model }).model, nodesOf(rows(cells)));
  };

  test.each([
    ['date', ISO, '25/03/2024', '2024-03-25'],
    ['date', ISO, '03/25/2024', '2024-03-25'],
    ['date', ['25/03/2024', '2024-03-02'], '02/03/2024', '2024-03-02'],
    ['number', ['1', '2'], '2,5', '2.5'],
    ['number', ['1', '2'], '$1,250', '$1250'],
    ['list', ['sql', 'go'], 'sql, go', '["sql", "go"]'],
    ['list', ['sql|go'], 'sql; go', 'go|sql'],
    ['list', ['Hull, UK|Oslo'], 'Bath, UK', '["Bath, UK"]'],
    ['category', ['EU', 'APAC'], 'NA', 'na'],
  ])('of a %s after %j reads %j as %j', (compare, stored, typed, plain) => {
    const model = fieldOf(compare);
    const { needsRefit } = incoming(compare, stored, [typed]);
    expect(needsRefit).toBe(typed.includes('$'));
    const added = [typed, plain].map((x, index) => ({ id: `new${index}`, x }));
    const snapshot = snapshotOf({ left: [...rows(stored), ...(needsRefit ? added : [])], model });
    const [a, b] = added.map((row) => snapshot.put('left', row.id, cellsOf(row)));
    expect(explainPair(snapshot, 'left', a, b).score).toBe(1);
  });

  test.each([
    ['date', ISO, ['02/03/2024'], 'ambiguous-spelling'],
    ['date', ['25/03/2024'], ['03/25/2024', '03/02/2024'], 'contradicting-spelling'],
    ['number', ['950', '20'], ['1.250'], 'ambiguous-spelling'],
    ['number', ['2.5'], ['3,5', '1,250'], 'contradicting-spelling'],
    ['number', ['$5'], ['¥5'], 'mixed-units'],
    ['list', ['sql|go'], ['sql, go'], 'contradicting-spelling'],
    ['list', ['sql, go'], ['Hull, UK|Oslo'], 'contradicting-spelling'],
    ['category', ['DE', 'FR'], ['NA'], 'ambiguous-blank'],
  ])('of a %s after %j refuses %j', (compare, stored, cells, code) => {
    expect(() => incoming(compare, stored, cells)).toThrow(coded(code));
  });

  test.each([
    ['date', ISO, ['25/03/2024', '02/03/2024']],
    ['number', ['1', '2'], ['2,5', '1,250']],
    ['list', ['Oslo'], ['Hull, UK|Oslo', 'Hull, UK']],
    ['category', ['NA'], ['EU']],
    ['vector', [''], ['[1, 2, 3]']],
  ])('of a %s after %j needs a new fit for %j', (compare, stored, cells) => {
    expect(incoming(compare, stored, cells)).toEqual({ needsRefit: true });
  });

  test('by SQL leaves an ambiguous date unread', () => {
    const snapshot = snapshotOf({ left: rows(ISO), model: fieldOf('date') });
    snapshot.put('left', 'new', cellsOf({ x: '02/03/2024' }));
    expect(snapshot.cellReport().unreadable).toMatchObject([{ examples: ['02/03/2024'] }]);
  });
});

describe.each([
  { rule: 'between', column: 'age', max: 'wish' },
  { rule: 'between', column: 'age', min: 'wish', max: 'age' },
  { rule: 'between', column: 'day', min: 'wish' },
  { rule: 'near', column: ['lat', 'lon'], km: 'wish' },
])('a wish that cannot be read, under %j,', (rule) => {
  const model = { fields: [], rules: [rule] };
  const left = ['young', '', 'Any', '#REF!'].map((wish, row) => ({
    id: `n${row}`,
    age: '30',
    day: '2031-03-01',
    lat: '5',
    lon: '5',
    wish,
  }));
  const refusal = expect.objectContaining({
    code: 'unreadable-wish',
    problem: expect.stringMatching(/"n0"[^]*"young"[^]*"n3"[^]*"#REF!"/),
  });

  test('is refused in files and in writes, with all such cells', () => {
    expect(() => fitFiles(model, left)).toThrow(refusal);
    expect(() => checkIncoming(model, undefined, nodesOf(left))).toThrow(refusal);
    expect(() => checkIncoming(model, fitFiles(model, left.slice(1, 3)), nodesOf(left))).toThrow(refusal);
  });

  test('accepts nobody where SQL wrote it, and says why', () => {
    const snapshot = snapshotOf({ left, model });
    expect(pairsOf(snapshot)).toEqual(['n1 n2', 'n2 n1']);
    const why = /"n0" accepts nobody, as its wish cannot be read/;
    expect(explainEmptiness(snapshot, 'left', 0).byRule[0].rule).toMatch(why);
    expect(explainPair(snapshot, 'left', 1, 0).brokenRules[0].rule).toMatch(why);
  });
});

test.each([
  ['22:00', '02:00', ['23:00', '01:00', '21:00', '12:00'], ['n0', 'n1']],
  ['22:00', '07:00', ['23:00', '01:00', '06:30', '07:30', '12:00'], ['n0', 'n1', 'n2']],
  ['9 am', '5 pm', ['09:00', '17:00', '8:59', '23:00'], ['n0', 'n1']],
  ['', '15', ['10+', 'under 10', '12-18', '-99', '14'], ['n1', 'n4']],
  ['2031-03-31', '2031-03-01', ['2031-03-31 23:00', '2031-03', '2031-04-01'], ['n0', 'n1']],
])('from %j to %j, of %j, are accepted %j', (min, max, values, accepted) => {
  const model = { fields: [], rules: [{ rule: 'between', column: 'x', min: 'min', max: 'max' }] };
  const [wishers, others] = [[{ id: 'a', min, max }], rows(values)];
  expect(pairsOf(snapshotOf({ left: wishers, right: others, model }))).toEqual(accepted.map((id) => `a ${id}`));
  expect(pairsOf(snapshotOf({ left: others, right: wishers, model }))).toEqual(accepted.map((id) => `${id} a`));
});

test.each([
  ['Salem, OR', ['Salem, OR', 'Portland, OR', 'Salem, MA'], ['n0']],
  ['Salem, OR, Boise, ID', ['Salem,OR', 'Portland, OR', 'Boise, ID'], ['n0', 'n2']],
  ['French', ['Dutch, French', 'Greek, Czech', 'French'], ['n0', 'n2']],
  ['French, Greek', ['Dutch, French', 'Czech, Dutch', 'Greek'], ['n0', 'n2']],
  ['NA', ['NA', 'EU'], ['n0']],
  ['Egal', ['Frau', ''], ['n0', 'n1']],
  ['yes', ['TRUE', 'FALSE'], ['n0']],
])('a wish for %j, of %j, accepts %j', (wanted, values, accepted) => {
  const model = { fields: [], rules: [{ rule: 'among', column: 'x', wanted: 'wanted' }] };
  const snapshot = snapshotOf({ left: [{ id: 'a', wanted }], right: rows(values), model });
  expect(pairsOf(snapshot)).toEqual(accepted.map((id) => `a ${id}`));
});

test.each([
  [fieldOf('number'), ['1.250', '2.375'], ['1250', '2375'], 'ambiguous-spelling'],
  [fieldOf('number'), ['$100'], ['¥100'], 'mixed-units'],
  [fieldOf('category'), ['NA', 'DE'], ['FR'], 'ambiguous-blank'],
  [fieldOf('number'), ['tall', ''], ['180'], 'unreadable-column'],
  [fieldOf('category'), ['5.01235E+12'], ['5012345678900'], 'unreadable-column'],
  [fieldOf('vector'), ['[0.1 0.2 ... 0.3]'], ['[0.1 0.2 ... 0.3]'], 'unreadable-column'],
])('%j refuses %j beside %j', (model, left, right, code) => {
  expect(() => fitFiles(model, rows(left), rows(right))).toThrow(coded(code));
});

test.each([
  [fieldOf('number'), ['1,250', '2,375'], ['1250', '2375']],
  [fieldOf('number', { decimal: ',' }), ['1.250', '2.375'], ['1250.0', '2375.5']],
  [fieldOf('number'), ['-1', '0', '12'], ['-1']],
  [fieldOf('date', { order: 'dmy' }), ['01/02/2026'], ['02/01/2026', '02/25/2026']],
  [fieldOf('category'), ['Ja', 'Nein', 'Vielleicht'], ['true']],
  [fieldOf('category'), ['ｗｏｍａｎ.'], ['Woman']],
  [fieldOf('category', { normalize: 'digits' }), ['978-0-00'], ['٩٧٨٠٠٠']],
  [fieldOf('category', { normalize: 'phone' }), ['+44 (0)7700 900123'], ['07700-900123']],
  [fieldOf('category', { normalize: 'phone' }), ['1 555 010 0142'], ['(555) 010-0142']],
  [fieldOf('category', { normalize: 'phone' }), ['0049 151 0000001'], ['+49 151 0000001']],
  [fieldOf('category', { normalize: 'phone' }), ['8 912 000 00 01'], ['+7 912 000-00-01']],
])('under %j, the first of %j equals the first of %j', (model, left, right) => {
  expect(explainPair(snapshotOf({ left: rows(left), right: rows(right), model }), 'left', 0, 0).score).toBe(1);
});

test.each([
  [fieldOf('category'), ['ja', 'da'], ['si']],
  [fieldOf('category'), ['#REF!', 'oak'], ['#REF!', 'oak']],
  [fieldOf('category'), ['f', 'n'], ['n']],
  [fieldOf('category'), ['NA', 'NY', 'TX'], ['NA']],
  [fieldOf('category', { normalize: 'phone' }), ['+44 7700 900123'], ['+33 7700 900123']],
])('under %j, the first of %j is not the first of %j', (model, left, right) => {
  expect(explainPair(snapshotOf({ left: rows(left), right: rows(right), model }), 'left', 0, 0).score).toBe(0);
});

test('a fit holds no word and no option', () => {
  const left = rows(['Sewing, knitting, Law', 'Sewing, knitting', 'Law']);
  const model = { fields: [...fieldOf('list').fields, ...fieldOf('text', { tokens: 'words' }).fields] };
  const fitted = fitFiles(model, left);
  expect(fitted.fields[0].fitted.joints).toHaveLength(1);
  expect(JSON.stringify(fitted)).not.toMatch(/knitting/i);
});
