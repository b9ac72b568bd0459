// The answers are invented.
import { expect, test } from 'vitest';
import { readContent, xlsxOf, xlsxRow } from '../../../../test/support/tables.js';

const list = (...items: string[]) => ({ json: JSON.stringify(items) });
const csvOf = (rows: string[][]) =>
  rows.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join()).join('\r\n');
const sheetOf = (rows: string[][]) => xlsxOf(rows.map((row) => xlsxRow(...row)).join(''));

test('Google Forms', async () => {
  const rows = [
    ['Timestamp', 'Which days?', 'How good are you? [Chess]', 'How good are you? [Go]'],
    ['2031/03/02 9:30:00 AM GMT+1', 'Mon;Tue', 'Good', 'New'],
    ['2031/03/02 9:41:07 AM GMT+1', 'Tue', 'New', 'New'],
  ];
  expect(await readContent(csvOf(rows))).toMatchObject({ rows, codes: [] });
});

test('Microsoft Forms', async () => {
  const names = ['ID', 'Startzeit', 'Fertigstellungszeit', 'E-Mail', 'Name', 'Themen', 'Sonst noch etwas?'];
  const sent = ['3/2/31 9:30:00', '3/2/31 9:32:10', 'anonymous', ''];
  const { rows } = await readContent(
    sheetOf([names, ['1', ...sent, 'Kochen, Backen;Schach;', 'Ja; gern;'], ['2', ...sent, 'Schach;', 'Nein']]),
  );
  expect(rows).toEqual([
    names,
    ['1', ...sent, list('Kochen, Backen', 'Schach'), 'Ja; gern;'],
    ['2', ...sent, list('Schach'), 'Nein'],
  ]);
});

const QUALTRICS = [
  ['StartDate', 'EndDate', 'ResponseId', 'Q1', 'Q2_1', 'Q2_2', 'Q2_3', 'Q2_3_TEXT', 'Q3_1', 'Q3_2'],
  [
    ...'Start Date,End Date,Response ID,Team? - Selected Choice'.split(','),
    ...['Art, old', 'Go - fast', 'Other'].map((option) => `Topics? - Selected Choice - ${option}`),
    ...'Topics? - Other - Text,Rate - Tea,Rate - Rum'.split(','),
  ],
  ['2031-03-02 09:30:00', '2031-03-02 09:35:00', 'R_1a', 'Red', 'Art, old', 'Go - fast', '', '', '1', '5'],
  ['2031-03-03 10:00:00', '2031-03-03 10:05:00', 'R_2b', 'Blue', '', '', 'Other', 'Kites', '4', '2'],
];

test.each([
  [
    'CSV',
    csvOf([...QUALTRICS.slice(0, 2), QUALTRICS[0].map((code) => `{"ImportId":"${code}"}`), ...QUALTRICS.slice(2)]),
  ],
  ['a workbook', sheetOf(QUALTRICS)],
])('Qualtrics, as %s', async (_, file) => {
  const { rows, codes } = await readContent(file);
  expect(rows.map((row) => row.slice(2))).toEqual([
    [
      'ResponseId',
      'Q1: Team?',
      'Q2: Topics?',
      'Q2_3_TEXT: Topics? - Other - Text',
      'Q3_1: Rate - Tea',
      'Q3_2: Rate - Rum',
    ],
    ['R_1a', 'Red', list('Art, old', 'Go - fast'), '', '1', '5'],
    ['R_2b', 'Blue', list('Other'), 'Kites', '4', '2'],
  ]);
  expect(codes).toEqual(['survey-export']);
});

test.each([csvOf, sheetOf])('SurveyMonkey, saved by %o', async (save) => {
  const { rows } = await readContent(
    save([
      ['Respondent ID', 'Collector ID', 'Team?', 'Topics?', '', '', '', 'Rate', ''],
      ['', '', 'Response', 'Art, old', 'Go', 'Maps', 'Other (please specify)', 'Tea', 'Rum'],
      ['1101', '44', 'Red', 'Art, old', 'Go', '', '', 'Good', 'Bad'],
      ['1102', '44', 'Blue', '', 'Go', '', 'Kites', 'Good', 'Good'],
      ['1103', '44', 'Blue', '', '', '', '', 'Bad', ''],
    ]),
  );
  expect(rows.map((row) => row.slice(2))).toEqual([
    ['Team?', 'Topics?', 'Topics? - Other (please specify)', 'Rate - Tea', 'Rate - Rum'],
    ['Red', list('Art, old', 'Go'), '', 'Good', 'Bad'],
    ['Blue', list('Go'), 'Kites', 'Good', 'Good'],
    ['Blue', '', '', 'Bad', ''],
  ]);
});
