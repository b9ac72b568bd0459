// Every released version's database must open in every later one. See scripts/make-stored-fixture.mjs.
import { readdirSync } from 'node:fs';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import type { Matchloom } from '../../src/index.js';
import { describeOnBothDatabases, describeOnPostgres } from '../support/databases.js';
import { exportedLists, groupsOf } from './observe.js';
import { ADD_REBUILT_GROUPS, FIXTURES, listsOf, readFixture, restore } from './restore.js';

/** By version, the groups whose values are read otherwise today. Those of 0.1.0 have Japanese text, and limits typed backwards. */
const READ_OTHERWISE: Record<string, string[]> = { '0.1.0': ['fields', 'wishes'] };

for (const version of readdirSync(FIXTURES).filter((name) => !name.includes('-'))) {
  const facts = JSON.parse(readFixture(version, 'facts.json'));
  const isReadAlike = (name: string) => !READ_OTHERWISE[version]?.includes(name);

  describeOnBothDatabases(`a database of version ${version}`, (databases) => {
    let loom: Matchloom;
    let relations: object;
    beforeAll(
      async () => void ({ loom, relations } = await restore(version, await databases.create(), ADD_REBUILT_GROUPS)),
    );
    afterAll(() => loom?.close());
    const storedGroups = async () => (await groupsOf(loom)).filter(({ name }) => !name.endsWith('-rebuilt'));

    test('shows the same rows to SQL', () => {
      expect(relations).toEqual(facts.relations);
    });

    test('takes its live key, and not its revoked one', async () => {
      expect(await loom.keys.authenticate(facts.liveKey)).toMatchObject({ domain: 'default', scope: 'admin' });
      expect(await loom.keys.authenticate(facts.revokedKey)).toBeUndefined();
    });

    test('is read, searched and explained before its first cycle', async () => {
      const exported = await exportedLists(loom);
      for (const { name, group } of await storedGroups()) {
        expect(listsOf(exported, name)).toEqual(listsOf(readFixture(version, 'lists.txt'), name));
        const { ok, differences } = await group.verify();
        expect(ok, `${name}: ${differences[0]?.problem}`).toBe(isReadAlike(name));
        await expect(group.search({})).resolves.toBeInstanceOf(Array);
        expect((await group.matches('n1', { explain: true })).referenceId).toBe('n1');
        for (const { notes } of (await group.cycles()).items) for (const note of notes) expect(note.code).toBeDefined();
      }
    });

    test('has the lists of a rebuild after that cycle', async () => {
      for (const { group } of await groupsOf(loom))
        expect(await group.cycle({ refit: version !== '0.1.0' })).toMatchObject({ kind: 'full' });
      const exported = await exportedLists(loom);
      for (const { name, group } of await storedGroups()) {
        expect(listsOf(exported, name)).toEqual(listsOf(exported, `${name}-rebuilt`));
        expect((await group.verify()).differences).toEqual([]);
        expect(await group.cycle()).toMatchObject({ kind: 'idle' });
      }
    });
  });

  describeOnPostgres(`the stored lists and fits of version ${version}`, (databases) => {
    test('are repaired as that version would have', async () => {
      const { loom } = await restore(
        version,
        await databases.create(),
        'update matchloom.group_states set owed = null',
      );
      onTestFinished(() => loom.close());
      for (const { name, group } of (await groupsOf(loom)).filter(({ name }) => isReadAlike(name))) {
        expect(await group.cycle()).toMatchObject({ kind: 'incremental' });
        const expected = listsOf(readFixture(version, 'lists-after-cycle.txt'), name);
        expect(listsOf(await exportedLists(loom), name)).toEqual(expected);
      }
    });

    test('of an LSH group are read, verified and made again', async () => {
      const fixture = `${version}-lsh`;
      const { loom } = await restore(fixture, await databases.create());
      onTestFinished(() => loom.close());
      const group = loom.group('lsh');
      expect((await exportedLists(loom)) === readFixture(fixture, 'lists.txt')).toBe(true);
      expect(await group.verify({ sample: 30 })).toMatchObject({ ok: true, search: 'lsh' });
      expect(await group.cycle()).toMatchObject({ status: 'published', nodes: 19_999 });
      expect(await group.verify({ sample: 30 })).toMatchObject({ ok: true });
    });
  });
}
