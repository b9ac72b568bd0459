import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeOnBothDatabases, describeOnEmbedded, type Place } from '../../test/support/databases.js';
import { freePort } from '../../test/support/postgres.js';
import { resolveSettings } from '../core/settings.js';
import { CopyReader, CopyWriter } from './connection/binary-copy.js';
import type { Database } from './connection/database.js';
import { sqlState } from './connection/faults.js';
import { openDatabase } from './open-database.js';

const open = (place: Partial<Place>) => openDatabase(resolveSettings(place, {}));

describeOnBothDatabases('a database', (databases) => {
  let place: Place;
  let database: Database;
  beforeAll(async () => void (database = await open((place = await databases.create()))));
  afterAll(() => database.close());

  test('gives values of the same types', async () => {
    const { rows } = await database.query(
      `select $1::bigint as big, $2::text[] as texts, $3::text::jsonb as json, to_timestamp(1) as time, 0.5::float8 as x`,
      [2 ** 53 - 1, ['a"b', 'NULL', '\\'], '{"a":[1]}'],
    );
    expect(rows).toEqual([
      { big: 2 ** 53 - 1, texts: ['a"b', 'NULL', '\\'], json: { a: [1] }, time: new Date(1000), x: 0.5 },
    ]);
  });

  test('copies rows in and out', async () => {
    await database.query('create table copied (n bigint, words text, data jsonb)');
    const writer = new CopyWriter(1);
    for (let n = 0; n < 3000; n++)
      writer
        .row(3)
        .bigint(2 ** 40 + n)
        .text(`é\t${n}`)
        .jsonb('{"a": 1.50}');
    await database.copyIn('copied', writer.finish());

    const reader = new CopyReader(await database.copyOut('select n::float8, null, words, data::text from copied'));
    const rows = [];
    while (reader.nextRow()) rows.push([reader.double(), reader.skipNull(), reader.text(), reader.text()]);
    expect(rows).toHaveLength(3000);
    expect(rows[2999]).toEqual([2 ** 40 + 2999, true, 'é\t2999', '{"a": 1.50}']);
  });

  test('rolls a failed transaction back, and goes on after a failed COPY', async () => {
    await database.query('create table once (n integer primary key)');
    const failure = await database
      .transaction(async (session) => {
        await session.query('insert into once values (1)');
        await session.copyIn('once', new CopyWriter().row(1).integer(1).finish());
      })
      .catch((error) => error);
    expect(sqlState(failure)).toBe('23505');
    await expect(database.copyOut('select 1 / 0')).rejects.toThrow('division by zero');
    expect((await database.query('select from once')).rowCount).toBe(0);
  });

  if (databases.embedded)
    test('names the process that has it open', async () => {
      await expect(open(place)).rejects.toThrow(new RegExp(`in use by process ${process.pid} `));
    });

  if (!databases.embedded)
    test('is migrated once by many at the same time', async () => {
      const empty = await databases.create();
      const opened = await Promise.all([open(empty), open(empty), open(empty)]);
      expect((await opened[0].query('select version from matchloom.migrations')).rows).toEqual([
        { version: 1 },
        { version: 2 },
      ]);
      await Promise.all(opened.map((each) => each.close()));
    });

  test('is refused if a newer version made it', async () => {
    await database.query('insert into matchloom.migrations (version) values (99)');
    await database.close();
    await expect(open(place)).rejects.toThrow(/newer matchloom.*version 99/);
  });
});

describeOnEmbedded("another Postgres version's files", (databases) => {
  test('are refused', async () => {
    const place = await databases.create();
    writeFileSync(join(place.data, 'postgres', 'PG_VERSION'), '14\n');
    await expect(open(place)).rejects.toThrow('written by Postgres 14');
  });
});

test('an unreachable server is named, and its password is not', async () => {
  const port = await freePort();
  const error = await open({ databaseUrl: `postgres://me:hunter2@127.0.0.1:${port}/app` }).catch((thrown) => thrown);
  expect(error.message).toContain(`Cannot reach the database at 127.0.0.1:${port}/app`);
  expect(error.message).not.toContain('hunter2');
});
