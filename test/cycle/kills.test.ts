import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import type { Step } from '../../src/cycle/observer.js';
import { resolveSettings } from '../../src/core/settings.js';
import { openDatabase } from '../../src/store/open-database.js';
import { describeOnBothDatabases } from '../support/databases.js';
import { SHORT_RUN_FLAGS } from '../support/node-flags.js';
import { people, PLAIN } from './people.js';
import { storeForSuite, TestGroup } from './test-group.js';

const SCRIPT = fileURLToPath(new URL('doomed-cycle.mjs', import.meta.url));
const SETTINGS = { chunkSize: 25, saveBatchSize: 50, threads: 1 };

/** The step, the call to the database since it began, and whether chunks are finished by then. */
const KILLS: [Step, number, boolean][] = [
  ['claim', 5, false],
  ['save', 8, true],
  ['lease', 5, false],
  ['fetch', 3, false],
  ['publish', 5, true],
  ['publish', 7, true],
];

describeOnBothDatabases('a process that is killed', (databases) => {
  const store = storeForSuite(databases);

  async function cycleInProcess(group: TestGroup, step: Step, call: number) {
    await store.database.close();
    const args = [
      ...SHORT_RUN_FLAGS,
      SCRIPT,
      JSON.stringify({ ...store.place, ...SETTINGS }),
      group.id,
      step,
      String(call),
    ];
    try {
      await promisify(execFile)(process.execPath, args);
    } finally {
      store.database = await openDatabase(resolveSettings(store.place, {}));
    }
  }

  test.each(databases.embedded ? KILLS.slice(0, 2) : KILLS)(
    'in the step %s, at call %i, leaves whole lists, and the next cycle finishes its work',
    async (step, call, hasChunks) => {
      const group = await TestGroup.create(store, PLAIN, people(300));
      await group.cycle();
      await group.put(people(30, 2));
      const before = await group.lists();
      await expect(cycleInProcess(group, step, call)).rejects.toMatchObject({ signal: 'SIGKILL' });
      expect(await group.lists()).toEqual(before);

      const { notes } = await group.cycle({}, group.parts(SETTINGS));
      expect(notes.some(({ code }) => code === 'cycle-resumed')).toBe(hasChunks);
      expect(await group.lists()).toEqual(await group.bruteForce());
      expect((await group.cycles()).map(({ status }) => status)).not.toContain('running');
    },
  );
});
