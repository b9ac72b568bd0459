import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolveSettings } from '../../src/core/settings.js';
import { openDatabase } from '../../src/store/open-database.js';
import { describeOnBothDatabases } from '../support/databases.js';
import { SHORT_RUN_FLAGS } from '../support/node-flags.js';
import { intercepted } from './faults.js';
import { people, PLAIN } from './people.js';
import { storeForSuite, TestGroup } from './test-group.js';

const SCRIPT = fileURLToPath(new URL('doomed-cycle.mjs', import.meta.url));
const SETTINGS = { chunkSize: 25, saveBatchSize: 50, threads: 1 };

describeOnBothDatabases('a process that is killed', (databases) => {
  const store = storeForSuite(databases);

  async function cycleInProcess(group: TestGroup, killAt: number) {
    await store.database.close();
    const args = [
      ...SHORT_RUN_FLAGS,
      SCRIPT,
      JSON.stringify({ ...store.place, ...SETTINGS }),
      group.id,
      String(killAt),
    ];
    try {
      await promisify(execFile)(process.execPath, args);
    } finally {
      store.database = await openDatabase(resolveSettings(store.place, {}));
    }
  }

  test('at seeded moments leaves whole lists, and the next cycle finishes its work', async () => {
    const group = await TestGroup.create(store, PLAIN, people(300));
    await group.cycle();
    let calls = 0;
    const database = intercepted(store.database, (call) => (calls += Number(call !== 'heartbeat')));
    await group.cycle({ full: true }, group.parts(SETTINGS, { database }));
    const kills = databases.embedded ? 2 : 6;
    const searched = [];
    for (const [round, jitter] of fc.sample(fc.noBias(fc.nat(99)), { numRuns: kills, seed: 1 }).entries()) {
      await group.put(people(30, round + 2));
      const [before, after] = [await group.lists(), await group.bruteForce()];
      // One moment in each equal part of the cycle, short of the last calls, whose number varies.
      const killAt = 1 + Math.floor(((round + jitter / 100) / kills) * (calls - 6));
      await expect(cycleInProcess(group, killAt)).rejects.toMatchObject({ signal: 'SIGKILL' });
      expect([before, after]).toContainEqual(await group.lists());

      const next = await group.cycle({}, group.parts(SETTINGS));
      if (next.kind === 'full') searched.push(next.listsSearched);
      expect(await group.lists()).toEqual(after);
    }
    expect(Math.min(...searched)).toBeLessThan(300);
    expect((await group.cycles()).map(({ status }) => status)).not.toContain('running');
  });
});
