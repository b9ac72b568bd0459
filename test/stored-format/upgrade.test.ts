// The lists of this fixture were made wrong by the faults of version 0.1.0: see faulty-groups.ts.
import { execFileSync } from 'node:child_process';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { Matchloom } from '../../src/index.js';
import { describeOnPostgres, type Place } from '../support/databases.js';
import { postgresProgram } from '../support/postgres.js';
import { DELETED_VALUE } from './faulty-groups.js';
import { exportedLists } from './observe.js';
import { ADD_REBUILT_GROUPS, listsOf, readFixture, restore } from './restore.js';

const FIXTURE = '0.1.0-faults';

describeOnPostgres("a group's first cycle after the upgrade", (databases) => {
  let place: Place;
  let loom: Matchloom;
  beforeAll(async () => {
    place = await databases.create();
    ({ loom } = await restore(FIXTURE, place, ADD_REBUILT_GROUPS));
  });
  afterAll(() => loom?.close());

  test.each(['unlogged-writes', 'sensitive', 'frozen-separator', 'frozen-date-order', 'unreadable-wish'])(
    'is due, and mends the lists: %s',
    async (name) => {
      const group = loom.group(name);
      expect(await group.status()).toMatchObject({ fresh: false, pendingChanges: 0 });
      expect((await group.matches('n2')).pending).toBe(true);
      await Promise.all([group.cycle(), loom.group(`${name}-rebuilt`).cycle()]);
      const exported = await exportedLists(loom);
      expect(listsOf(exported, name)).toEqual(listsOf(exported, `${name}-rebuilt`));
      expect(listsOf(exported, name)).not.toEqual(listsOf(readFixture(FIXTURE, 'lists.txt'), name));
      expect((await group.status()).fresh).toBe(true);
    },
  );

  test('stays owed when it fails, and keeps the last fit, less its sensitive columns, where a new one is ambiguous', async () => {
    const group = loom.group('ambiguous');
    const scored = async () => (await group.describeModel()).model.fields!.map(({ column }) => String(column)).sort();
    expect(await scored()).toEqual(['age', 'available', 'gender', 'religion']);
    await expect(group.cycle({ strict: true })).rejects.toMatchObject({ code: 'ambiguous-spelling' });

    const { kind, notes } = await group.cycle();
    expect({ kind, notes }).toMatchObject({
      kind: 'full',
      notes: expect.arrayContaining([expect.objectContaining({ code: 'refit-put-off' })]),
    });
    expect(await scored()).toEqual(['age', 'available']);
    expect(await group.verify()).toMatchObject({ ok: true });
    expect((await group.cycle()).kind).toBe('idle');
  });

  test("removes a deleted node's value from the notes and errors of earlier cycles", async () => {
    const group = loom.group('deleted-value');
    const [, failed, first] = (await group.cycles()).items;
    expect(failed.error).toContain(DELETED_VALUE);
    expect(first.notes).toEqual([
      { level: 'warning', code: 'values-unread', message: expect.stringContaining(DELETED_VALUE) },
    ]);
    await group.cycle();
    expect(execFileSync(postgresProgram('pg_dump'), [place.databaseUrl!], { encoding: 'utf8' })).not.toContain(
      DELETED_VALUE,
    );
    expect((await group.getCycle(first.id)).notes).toMatchObject([{ code: 'values-unread' }]);
  });
});
