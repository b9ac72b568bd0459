import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import pg from 'pg';
import { expect, test } from 'vitest';
import type { ListChange } from '../../src/index.js';
import { describeOnBothDatabases } from '../support/databases.js';
import { seeded } from '../support/invented-rows.js';
import { SHORT_RUN_FLAGS } from '../support/node-flags.js';
import { people, PLAIN } from './people.js';
import { storeForSuite, TestGroup } from './test-group.js';

const DOOMED_CYCLE = fileURLToPath(new URL('doomed-cycle.mjs', import.meta.url));
const NODES = 40;

/** An application's copy of the lists, which it keeps by the feed alone. It refuses a change that it has had, or cannot apply. */
class Replica {
  readonly entries = new Set<string>();
  position = 0;

  async catchUp(group: TestGroup) {
    for (let isLast = false; !isLast;) {
      const { changes, next, latest } = await group.library().changes({ after: this.position, limit: 25 });
      changes.forEach((change) => this.apply(change));
      isLast = next === null;
      expect(this.position).toBe(next ?? latest);
    }
  }

  private apply({ position, side, referenceId, added, removed }: ListChange) {
    expect(position).toBe(++this.position);
    expect(added.length + removed.length).toBeGreaterThan(0);
    for (const id of removed) expect(this.entries.delete(`${side} ${referenceId} ${id}`)).toBe(true);
    for (const id of added) {
      expect(this.entries).not.toContain(`${side} ${referenceId} ${id}`);
      this.entries.add(`${side} ${referenceId} ${id}`);
    }
  }
}

async function entriesOf(group: TestGroup) {
  const lists = Object.entries(await group.bruteForce()) as [string, string[][]][];
  return new Set(lists.flatMap(([side, rows]) => rows.map(([owner, partner]) => `${side} ${owner} ${partner}`)));
}

describeOnBothDatabases('the feed', (databases) => {
  const store = storeForSuite(databases);

  async function fedGroup() {
    const group = await TestGroup.create(store, { ...PLAIN, matchType: 'symmetric' }, people(12));
    await group.library().setFeed(true);
    await group.cycle();
    return group;
  }

  /** On a server, a process dies inside the transaction that publishes, after it has written the feed. */
  async function killCycle(group: TestGroup) {
    if (databases.embedded) {
      const onStep = (step: string) => (step === 'publish' ? Promise.reject(new Error('killed')) : undefined);
      return expect(group.cycle({}, group.parts({}, { onStep }))).rejects.toThrow('killed');
    }
    const settings = JSON.stringify({ ...store.place, threads: 1 });
    const run = promisify(execFile)(process.execPath, [
      ...SHORT_RUN_FLAGS,
      DOOMED_CYCLE,
      settings,
      group.id,
      'publish',
      '9',
    ]);
    await expect(run).rejects.toMatchObject({ signal: 'SIGKILL' });
  }

  test("replayed over any history, gives today's lists, with no row missed or doubled", async () => {
    const random = seeded(Number(databases.embedded));
    const below = (count: number) => Math.floor(random() * count);
    const [anyId, anySide] = [() => `n${below(NODES + 3)}`, () => (['left', 'right'] as const)[below(2)]];
    const group = await TestGroup.create(store, { ...PLAIN, matchType: 'bipartite' }, people(NODES));
    await group.put(people(NODES, 2), 'right');
    await group.library().setFeed(true);
    const edits = [
      () => group.put([{ ...people(1, below(1000))[0], id: anyId() }], anySide()),
      () => group.remove(anyId(), anySide()),
      () => group.sql('delete from matchloom.exclusions where group_id = $1 and reference_id < $2', anyId()),
      async () => {
        const { left } = await group.lists();
        const [owner, partner] = (left[below(left.length)] as string[] | undefined) ?? ['n0', 'n1'];
        await group.exclude(owner, partner, ['both', 'reference', 'matched'][below(3)]);
      },
    ];

    const [replica, parts, kinds] = [new Replica(), group.parts({ chunkSize: 9, threads: 1 }), new Set()];
    for (let round = 0; round < 14; round++) {
      for (let edit = below(4); edit >= 0; edit--) await edits[below(edits.length)]();
      if (round === 4) await group.put(people(NODES, 3));
      if (round === 9) await group.setModel({ ...PLAIN, topK: 4, matchType: 'symmetric' });
      if (round === 4 || round === 11) {
        const { latest } = await group.library().changes();
        await group.remove(anyId());
        await killCycle(group);
        expect(await group.library().changes()).toMatchObject({ latest });
        await edits[0]();
      }
      kinds.add((await group.cycle({ full: round === 6 }, parts)).kind);
      // A reader may be several cycles behind.
      if (round % 3 === 2) continue;
      await replica.catchUp(group);
      expect(replica.entries).toEqual(await entriesOf(group));
    }
    expect([...kinds]).toEqual(expect.arrayContaining(['full', 'incremental']));
  });

  test('has nothing while it is off, and refuses a position that it cannot go on from', async () => {
    const group = await fedGroup();
    const library = group.library();
    const { latest } = await library.setFeed(false);
    expect(await library.setFeed(true)).toEqual({ on: true, latest });

    await library.setFeed(false);
    await group.remove('n1');
    await group.cycle();
    expect(await library.changes({ after: latest })).toEqual({ changes: [], next: null, latest, on: false });
    const again = await library.setFeed(true);
    for (const after of [latest, again.latest + 1])
      await expect(library.changes({ after })).rejects.toMatchObject({
        code: 'position-gone',
        details: { latest: again.latest },
      });
    expect(await library.changes({ after: again.latest })).toMatchObject({ changes: [] });
  });

  test('is pruned by the retention, and dropped with its group', async () => {
    const group = await fedGroup();
    const rows = () => group.sql('select position from matchloom.list_changes where group_id = $1 order by 1');
    await group.sql(
      `update matchloom.list_changes set changed_at = now() - interval '31 days' where group_id = $1 and position <= 5`,
    );
    await group.cycle();
    expect((await rows())[0]).toEqual({ position: 6 });
    await expect(group.library().changes({ after: 4 })).rejects.toMatchObject({ code: 'position-gone' });
    for (const after of [5, undefined]) expect((await group.library().changes({ after })).changes[0].position).toBe(6);
    await group.library().drop();
    expect(await rows()).toEqual([]);
  });

  test.skipIf(databases.embedded)('notifies of a cycle that changed a list, and of no other', async () => {
    const group = await fedGroup();
    const listener = new pg.Client(store.place.databaseUrl);
    const heard: unknown[] = [];
    listener.on('notification', ({ payload }) => heard.push(payload));
    await listener.connect();
    try {
      await listener.query('listen matchloom_lists');
      await group.cycle({ full: true });
      await group.remove('n1');
      await group.cycle();
      // Notifications come in the order of their commits.
      await listener.query(`notify matchloom_lists, 'end'`);
      await expect.poll(() => heard).toEqual([group.id, 'end']);
    } finally {
      await listener.end();
    }
  });
});
