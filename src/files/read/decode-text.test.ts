import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { readContent } from '../../../test/support/tables.js';

const { encode } = iconv;
const MUCH_ASCII = `id,x\n${`a,${'x'.repeat(1000)}\n`.repeat(2500)}`;

test.each([
  ['windows-1252', 'Zürich'],
  ['shift_jis', 'サッカーと読書'],
  ['gbk', '北京大学'],
])('%s is detected, with a warning that shows a word', async (encoding, word) => {
  const { rows, codes, notes } = await readContent(encode(`id,x\na,${word}\n`, encoding));
  expect([rows[1], codes]).toEqual([['a', word], ['encoding-detected']]);
  expect(notes[0]).toContain(`"${word}"`);
});

test.each(['windows-1252', 'utf-8'])(
  '%s is told by an accent that comes after megabytes of ASCII',
  async (encoding) => {
    expect((await readContent(encode(`${MUCH_ASCII}b,café\n`, encoding))).rows.at(-1)).toEqual(['b', 'café']);
  },
);

test.each(['windows-1251', 'koi8-r', 'utf-16le', 'utf-16be', 'utf-32le'])(
  '%s is read when it is named',
  async (encoding) => {
    const { rows, codes } = await readContent(encode('id,x\na,Москва\n', encoding), { encoding });
    expect([rows[1], codes]).toEqual([['a', 'Москва'], []]);
  },
);

test('a named encoding leaves a UTF-8 file alone, and U+FFFD in it is a character', async () => {
  expect((await readContent('id,x\na,Москва\ufffd', { encoding: 'windows-1251' })).rows[1]).toEqual([
    'a',
    'Москва\ufffd',
  ]);
});

const mixed = (first: string, then: string, encoding = 'windows-1252') =>
  Buffer.concat([Buffer.from(first), encode(then, encoding)]);

test.each([
  ['mostly Windows-1252', mixed('id,x\na,thé\n', 'b,café\nc,crème\nd,pâté\n'), undefined, 'line 2 is UTF-8'],
  ['mostly GBK', mixed('id,x\na,上海\n', 'b,北京大学的学生\n'.repeat(20), 'gbk'), undefined, 'line 2 is UTF-8'],
  ['mostly UTF-8', mixed(`id,x\n${'a,München\n'.repeat(500)}`, 'b,café\n'), undefined, 'line 502 has bytes'],
  ['UTF-8 for megabytes', mixed(MUCH_ASCII.replace('a,', 'é,'), 'b,café\n'), undefined, 'line 2502 has bytes'],
  ['not what it is named', mixed('id,x\n', 'a,café\n'), 'utf-8', 'line 2 has bytes'],
  ['cut inside a character', encode('id,x\na,北京', 'gbk').subarray(0, -1), 'gbk', 'line 2 has bytes'],
  ['a lone surrogate', Buffer.from('\ufeffid,x\na,\udc00\n', 'utf16le'), 'utf-16', 'line 2 has bytes'],
  ['UTF-16 with no mark', encode('id,x\na,b\n', 'utf-16le'), undefined, 'UTF-16'],
  ['named as nothing known', Buffer.from('id'), 'klingon', '"klingon"'],
])('text that is %s is refused', async (_, bytes, encoding, words) => {
  await expect(readContent(bytes, { encoding })).rejects.toMatchObject({
    code: 'bad-encoding',
    problem: expect.stringContaining(words),
  });
});
