import { expect, test } from 'vitest';
import { raw, sql } from './sql.js';

test('fragments carry their values, wherever and however often they stand', () => {
  const ofGroup = sql`group_id = ${"o'clock"}`;
  expect(sql`select ${raw('a, b')}, ${undefined} where ${ofGroup} and n = ${[1, 2]} or ${ofGroup}`.compile()).toEqual({
    text: 'select a, b, $1 where group_id = $2 and n = $3 or group_id = $4',
    values: [null, "o'clock", [1, 2], "o'clock"],
  });
});
