import type { Worker } from 'node:worker_threads';
import { expect, test } from 'vitest';
import type { CycleObserver } from '../../src/cycle/observer.js';
import { describeOnPostgres } from '../support/databases.js';
import { at, intercepted, signal } from './faults.js';
import { people, PLAIN } from './people.js';
import { storeForSuite, TestGroup } from './test-group.js';

describeOnPostgres('cycles beside other sessions', (databases) => {
  const store = storeForSuite(databases);
  const newGroup = () => TestGroup.create(store, PLAIN, people(100));

  test('leave a transaction that commits late to the next cycle', async () => {
    const group = await newGroup();
    await group.cycle();
    await store.database.transaction(async (late) => {
      await late.query(
        `update matchloom.nodes set metadata = '{"age": 21}' where group_id = $1 and reference_id = 'n1'`,
        [group.id],
      );
      await group.put([{ id: 'n2', age: 22 }]);
      expect((await group.cycle()).nodesChanged).toBe(1);
    });
    expect((await group.cycle()).nodesChanged).toBe(1);
    expect(await group.lists()).toEqual(await group.bruteForce());
  });

  test('lose nothing of writers that run throughout', async () => {
    const group = await newGroup();
    const parts = [group.parts(), group.parts()];
    let isWriting = true;
    const writers = [0, 1, 2].map(async (writer) => {
      const rows = people(500, writer + 2);
      for (let n = 0; isWriting; n++) {
        const id = `n${(3 * ((n * 7) % 5) + writer) * 5}`;
        if (n % 4 === 0) await group.remove(id);
        else if (n % 4 === 1) await (n % 3 ? group.exclude(id, `n${n % 11}`) : group.allow(id, `n${n % 11}`));
        else await group.put([{ ...rows[n % rows.length], id }]);
      }
    });
    try {
      for (let round = 0; round < 15; round++) await group.cycle({}, parts[round % 2]);
    } finally {
      isWriting = false;
      await Promise.all(writers);
    }
    await group.cycle();
    expect((await group.cycles()).map(({ kind }) => kind)).toContain('incremental');
    expect(await group.lists()).toEqual(await group.bruteForce());
  });

  test('block no reader and no writer while they publish', async () => {
    const group = await newGroup();
    await group.cycle();
    await group.put(people(50, 2));
    const before = await group.lists();
    const [written, checked] = [signal(), signal()];
    let isPublishing = false;
    const onStep = at('publish', () => (isPublishing = true));
    const database = intercepted(
      store.database,
      (call) => isPublishing && call === 'commit' && (written.fire(), checked.fired),
    );
    const cycle = group.cycle({}, group.parts({}, { database, onStep }));
    await written.fired;
    expect(await group.lists()).toEqual(before);
    await group.put([{ id: 'n1' }, { id: 'new' }]);
    checked.fire();
    expect((await cycle).nodesChanged).toBe(50);
  });

  test('outlive a search thread that dies', async () => {
    const group = await TestGroup.create(store, { ...PLAIN, topK: 20 }, people(12_000));
    let thread: Worker;
    process.once('worker', (started) => (thread = started));
    let chunks = 0;
    const faults: string[] = [];
    const observer: CycleObserver = {
      moved(what, change) {
        if (what === 'busyThreads' && change > 0 && ++chunks === 3) void thread.terminate();
      },
      failed: (stage) => faults.push(stage),
    };
    await group.cycle({}, group.parts({ chunkSize: 1000, threads: 1 }, { observer }));
    expect(faults).toEqual(['chunk']);
    expect(await group.cycle({ full: true })).toMatchObject({ listsSearched: 12_000, listsWritten: 0 });
  });

  test('outlive a crash of the server that empties staging, without searching again', async () => {
    const group = await newGroup();
    const onStep = at('save', () => databases.server().restart('immediate'), { nth: 5 });
    let publishes = 0;
    const observer: CycleObserver = { timed: (stage) => (publishes += Number(stage === 'publish')) };
    const cycle = await group.cycle(
      {},
      group.parts({ chunkSize: 10, saveBatchSize: 10, backoff: 0.05 }, { onStep, observer }),
    );
    expect(cycle).toMatchObject({ listsSearched: 100, listsWritten: 100 });
    expect(publishes).toBe(2);
    expect(await group.lists()).toEqual(await group.bruteForce());
  });

  test('fail clearly while the server is down, and converge once it is back', async () => {
    const group = await newGroup();
    const onStep = at('save', () => databases.server().halt(), { nth: 1 });
    await expect(group.cycle({}, group.parts({}, { onStep }))).rejects.toMatchObject({ code: 'database-unreachable' });
    await databases.server().start();
    await group.cycle();
    expect((await group.cycles()).map(({ status }) => status)).toEqual(['failed', 'published']);
    expect(await group.lists()).toEqual(await group.bruteForce());
  });
});
