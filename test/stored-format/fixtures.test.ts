// Every released version's database must open in every later one. See scripts/make-stored-fixture.mjs.
import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { open, type Matchloom } from '../../src/index.js';
import { resolveSettings } from '../../src/core/settings.js';
import { Database } from '../../src/store/connection/database.js';
import { EmbeddedDriver } from '../../src/store/connection/embedded/driver.js';
import { ServerDriver } from '../../src/store/connection/server/driver.js';
import { migrate } from '../../src/store/migrations/migrate.js';
import { describeOnBothDatabases, type Place } from '../support/databases.js';
import { exportedLists, groupsOf, publicRelations } from './observe.js';

const FIXTURES = new URL('../fixtures/stored/', import.meta.url);

/** Gives the public relations as they are after today's migrations. */
async function restore(dump: string, place: Place) {
  const database = new Database(
    place.databaseUrl
      ? new ServerDriver(place.databaseUrl, resolveSettings(place, {}))
      : await EmbeddedDriver.open(place.data),
  );
  try {
    await database.query(`${dump}\nreset all`);
    await migrate(database);
    return await publicRelations(database);
  } finally {
    await database.close();
  }
}

for (const version of readdirSync(FIXTURES)) {
  const read = (name: string) => readFileSync(new URL(`${version}/${name}`, FIXTURES), 'utf8');
  const facts = JSON.parse(read('facts.json'));

  describeOnBothDatabases(`a database of version ${version}`, (databases) => {
    let loom: Matchloom;
    let relations: object;
    beforeAll(async () => {
      const place = await databases.create();
      relations = await restore(read('dump.sql'), place);
      loom = await open(place);
    });
    afterAll(() => loom?.close());

    test('shows the same rows to SQL', () => {
      expect(relations).toEqual(facts.relations);
    });

    test('takes its live key, and not its revoked one', async () => {
      expect(await loom.keys.authenticate(facts.liveKey)).toMatchObject({ domain: 'default' });
      expect(await loom.keys.authenticate(facts.revokedKey)).toBeUndefined();
    });

    test('exports the same lists, and repairs them under its frozen fits as a full cycle would', async () => {
      expect(await exportedLists(loom)).toBe(read('lists.txt'));
      const groups = await groupsOf(loom);

      for (const { group } of groups) expect(await group.cycle()).toMatchObject({ kind: 'incremental' });
      expect(await exportedLists(loom)).toBe(read('lists-after-cycle.txt'));

      for (const { group } of groups) expect(await group.cycle({ full: true })).toMatchObject({ kind: 'full' });
      expect(await exportedLists(loom)).toBe(read('lists-after-cycle.txt'));
    });
  });
}
