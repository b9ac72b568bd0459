import { expect, test } from 'vitest';
import { inferModel } from '../../index.js';

const rowsOf = (columns: Record<string, string[]>) =>
  [0, 1, 2].map((id) => ({
    id,
    ...Object.fromEntries(Object.entries(columns).map(([name, cells]) => [name, cells[id]])),
  }));
const fieldsOf = async (left: Record<string, string[]>, right?: Record<string, string[]>) =>
  (await inferModel({ left: rowsOf(left), right: right && rowsOf(right), preset: 'linkage' })).model.fields;

const name = ['Tavi Orlund', 'Mirel Quast', 'Senna Dray'];
const phones = ['+44 20 7946 0101', '0161 496 0102', '0113 496 0103'];
const sums = ['12.50', '300.00', '7.25'];

test('names, addresses, phones and dates get fields of their own, and amounts none', async () => {
  const email = ['t@example.com', 'm@example.com', 's@example.com'];
  const days = ['1980-02-01', '1975-11-30', '1991-06-17'];
  const codes = ['10115', '20095', '80331'];
  expect(await fieldsOf({ name, email, phone: phones, born: days, updated: days, owed: sums, zip: codes })).toEqual([
    { column: ['born', 'email', 'name', 'phone', 'updated', 'zip'], compare: 'text', weight: 4 },
    { column: ['name'], compare: 'text' },
    { column: 'email', compare: 'category' },
    { column: 'phone', compare: 'category', normalize: 'phone' },
    { column: 'born', compare: 'date', scale: 1 },
  ]);
});

test('the one column of a kind on each side is paired, whatever its header', async () => {
  expect(await fieldsOf({ name, phone: phones }, { name, Tel: phones })).toContainEqual({
    column: 'phone',
    against: 'Tel',
    compare: 'category',
    normalize: 'phone',
  });
});

test('a price stays in the row of a product, and so do dates that read in two ways', async () => {
  const columns = {
    title: ['Kettle', 'Skillet', 'Lamp'],
    price: sums,
    made: ['01/02/2030', '03/04/2030', '05/06/2030'],
  };
  expect(await fieldsOf(columns)).toEqual([{ column: ['made', 'price', 'title'], compare: 'text' }]);
});
