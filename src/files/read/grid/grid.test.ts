import { describe, expect, test } from 'vitest';
import { readContent, xlsxOf, xlsxRow } from '../../../../test/support/tables.js';

const FORMATS = {
  CSV: (lines: string) => lines.replaceAll('|', '\n'),
  xlsx: (lines: string) =>
    xlsxOf(
      lines
        .split('|')
        .map((line) => xlsxRow(...line.split(',')))
        .join(''),
    ),
};

describe.each(Object.entries(FORMATS))('%s', (_, save) => {
  async function read(lines: string, header?: boolean) {
    const { rows, codes, table } = await readContent(save(lines), { header });
    return { lines: rows.map((row) => (row as string[]).join()).join('|'), codes, table };
  }

  test.each([
    'u1,u22|u3,u4',
    '1,red,5.5|2,blue,6.25',
    'Ana,Junior,Cats|Bo,Senior,Dogs|Cy,Junior,Dogs',
    'Ana,ana@example.org,Oslo,tea,red|Bo,bo@example.org,Lima,rum,blue',
    'ann,york,chess;golf|bob,hull,golf;jazz|cy,bath,chess',
    'ann,2031-03-02,x|bob,2031-04-12,y',
    'ann,1990,unknown,5|bob,1985,7,6|cy,2001,8,2',
  ])('the first row of %s is unclear until that is settled', async (lines) => {
    await expect(read(lines)).rejects.toMatchObject({ code: 'header-unclear' });
    expect((await read(lines, true)).table.size).toBe(lines.split('|').length - 1);
    expect((await read(lines, false)).lines.replace(/^\(column 1\),\(column 2\).*?\|/, '')).toBe(lines);
  });

  test.each([
    'land,1999,2000|Peru,1,2',
    '0,1|5,6',
    'item,1,2,3|pen,5,6,7',
    'id1,id2|5,6',
    'q1,q2,q3|1,2,3|4,5,6',
    'who,Python,Go|ann,Python,|bob,Python,Go',
    'who,9:00,10:00|ann,yes,no|bob,no,no',
    'who,role,mentor,age|ann,mentor,mentor,30|bob,mentee,none,40',
    'person,town|ann,Oslo|bob,Lima',
    'firm,staff|Shell,5|Eni,2|Total,3',
    'firm,land,staff|Shell,UK,1|Eni,Italy,2|Total,France,3',
    'firm,land,staff|Shell,UK,10|Total,,90|Eni,Italy,20',
    'item,price|Crest,3|Aim,4|Total (500 ml),5',
    'film,year,mark|Heat,1995,8|Alien,1979,9|Total Recall,,',
    'who,town,age|Ann,Oslo,20|Bob,Lima,30|Max,,',
    'team,staff|Sales,4|Legal,9|Media,5',
    'who,sex,age|ann,m,|bob,f,30|cy,m,40',
  ])('%s is read as it stands', async (lines) => {
    expect((await read(lines)).lines).toBe(lines);
  });

  const [HEADER, NODES] = ['who,town,age,hours', 'ann,Oslo,20,1.5|bob,Lima,30,2|cy,Oslo,41,4'];
  test.each([
    `${NODES}|Total,,91,7.5`,
    `${NODES}|,Summe,,7.5`,
    `${NODES}|合計,,30.3,7.5`,
    `${NODES}|Total,,91,7.5|Average,,30.33,2.5|Max,,41,4`,
    `${NODES}|Moyenne,,30,`,
    `${NODES}|Total (41 responses),,,`,
    `${NODES}|Total (3 responses)`,
    `${NODES}|TOTAL:,,900,70`,
    `${NODES}|Total,-,900,70`,
    `${NODES}|Total hours,,,7.5`,
    `${NODES}|Total responses: 3,,,`,
    `${NODES}|Итого,3,,`,
    `${NODES}|,,91,7.5`,
    `Total,,91,7.5|${NODES}`,
    `${NODES.replace('|cy', '|Total,,50,3.5|cy')}|Grand total,,91,7.5`,
    `,,years,h|${NODES}`,
    `,,(vuotta),[tuntia]|${NODES}`,
    `text,text,years,hours|${NODES}`,
    `,-,lat,godzin|${NODES}`,
  ])('only the nodes of %s are read, with a note', async (rows) => {
    const { lines, codes, table } = await read(`${HEADER}|${rows}`);
    expect([lines, codes]).toEqual([`${HEADER}|${NODES}`, ['rows-skipped']]);
    expect(table.columns.get('who')!.values).toEqual(['', 'ann', 'bob', 'cy']);
    expect(table.lineOf(2)).toBe(2 + rows.split('|').indexOf('cy,Oslo,41,4'));
  });

  test.each([`You,,Work,|${HEADER}`, `You,,Age,Work|${HEADER}`, `who,About you,,hours|,town,age,`])(
    'the band of %s is not its header',
    async (rows) => {
      expect((await read(`${rows}|${NODES}`)).lines).toBe(`${HEADER}|${NODES}`);
    },
  );

  test('a header with a blank name is no band', async () => {
    expect((await read('who,,town|ann,x,Oslo|bob,y,Lima|cy,y,Lima')).table.size).toBe(3);
  });
});

test('totals add up in either spelling of numbers', async () => {
  expect((await readContent('was;preis\na;1.000,50\nb;2,25\nSumme;1.002,75')).table.size).toBe(2);
  expect((await readContent('what,price\na,"$1,000.50"\nb,$2.25\nTotal,"$1,002.75"')).table.size).toBe(2);
});

test('a total among numbered ids need not add up', async () => {
  expect((await readContent('id,x\n1,5\n2,6\nTotal,99')).table.size).toBe(2);
});

test('pairs are never taken for totals, or their header for a pair', async () => {
  expect((await readContent('1,2\n3,4\n5,6\nTotal,10', { holdsPairs: true })).table.size).toBe(3);
});
