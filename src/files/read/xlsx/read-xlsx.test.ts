import { expect, test } from 'vitest';
import { readContent, readRows, xlsxOf, xlsxRow } from '../../../../test/support/tables.js';
import { cellText } from '../../../core/cell.js';

test.each<[format: string | number, stored: number, seen: string]>([
  ['00000', 420, '00420'],
  ['00000\\-0000', 21_341_234, '02134-1234'],
  ['000-00-0000', 12_345_678, '012-34-5678'],
  ['"ID-"000', 7, 'ID-007'],
  ['0#" "##" "##', 12_345, '01 23 45'],
  ['[<=9999999]###\\-####;\\(###\\)\\ ###\\-####', 5_550_100, '555-0100'],
  ['[<=9999999]###\\-####;\\(###\\)\\ ###\\-####', 2_025_550_100, '(202) 555-0100'],
  ['00', 12_345, '12345'],
  ['0" days"', 12, '12'],
  ['0\\ d', 12, '12'],
  ['#\\ ##0', 12_345, '12345'],
  ['"$"#,##0.00', 1200.5, '1200.5'],
  ['General', 1.5, '1.5'],
  ['0.00E+00', 1200, '1200'],
  [20, 0.395_833_333, '09:30:00'],
  [20, 1, '24:00:00'],
  [32, 0.75, '18:00:00'],
  [34, 0.75, '18:00:00'],
  [45, 0.001_041_667, '00:01:30'],
  [46, 1.5, '36:00:00'],
  ['[h]:mm', 2.25, '54:00:00'],
  ['h AM/PM', 0.75, '18:00:00'],
  ['mm:ss.0', 0.001_041_667, '00:01:30'],
  [31, 47_909, '2031-03-02'],
  [22, 47_909.5, '2031-03-02T12:00:00'],
])('in the format %s, %d is %s', async (format, stored, seen) => {
  const file = xlsxOf(`${xlsxRow('x')}<row><c s="0"><v>${stored}</v></c></row>`, { formats: [format] });
  expect(cellText((await readContent(file)).rows[1][0])).toBe(seen);
});

test('an inline string is not glued to the value beside it', async () => {
  const cells =
    '<c t="inlineStr"><v>1</v><is><t>1</t></is></c><c t="inlineStr"><is><r><t>a</t></r><r><t>b</t></r></is><v>ab</v></c>';
  expect((await readContent(xlsxOf(`${xlsxRow('id', 'x')}<row>${cells}</row>`))).rows[1]).toEqual(['1', 'ab']);
});

test('a merged range has its value in every cell', async () => {
  const rows = [['id', 'am', 'pm'], ['a', 'in'], ['b'], ['c', 'out', 'in'], ['d', '', 'out']];
  const file = xlsxOf(rows.map((row) => xlsxRow('', ...row)).join(''), { merged: ['C2:D3', 'C4:C900'] });
  expect((await readContent(file)).rows.slice(1).map((row) => (row as string[]).join())).toEqual([
    'a,in,in',
    'b,in,in',
    'c,out,in',
    'd,out,out',
  ]);
});

test('hidden rows and failed formulas are read as in the saved CSV, and named', async () => {
  const failed = '<row><c t="str"><v>b</v></c><c t="e"><f>1/0</f><v>#DIV/0!</v></c></row>';
  const unsaved = '<row><c t="str"><v>c</v></c><c><f>1+1</f><v/></c></row>';
  const { rows, codes } = await readContent(
    xlsxOf(xlsxRow('id', 'x') + xlsxRow('a', 'p').replace('<row', '<row hidden="1"') + failed + unsaved),
  );
  expect(rows.slice(1)).toEqual([
    ['a', 'p'],
    ['b', '#DIV/0!'],
    ['c', ''],
  ]);
  expect(codes).toEqual(['hidden-rows', 'formula-failed', 'formula-failed']);
});

test('a sheet is found by its name, in any letter case', async () => {
  const path = 'test/fixtures/stock.xlsx';
  const { table, codes } = await readRows(path, { sheet: 'STOCK' });
  expect([table.size, codes.includes('sheet-chosen')]).toEqual([2, false]);
  await expect(readRows(path, { sheet: 'Stork' })).rejects.toMatchObject({
    code: 'no-such-sheet',
    fix: expect.stringContaining('"Stock"'),
  });
  await expect(readContent('id\na', { sheet: 'Stock' })).rejects.toMatchObject({ code: 'no-such-sheet' });
});
