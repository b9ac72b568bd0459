import { expect, test } from 'vitest';
import type { CycleParts } from '../../src/cycle/parts.js';
import { joinCycle } from '../../src/cycle/sharing/join-cycle.js';
import type { Ticket } from '../../src/cycle/sharing/offer-chunks.js';
import { describeOnBothDatabases } from '../support/databases.js';
import { people, PLAIN } from './people.js';
import { storeForSuite, TestGroup } from './test-group.js';

describeOnBothDatabases('cycles', (databases) => {
  const store = storeForSuite(databases);

  async function published(count = 120, model = PLAIN) {
    const group = await TestGroup.create(store, model, people(count));
    await group.cycle();
    return group;
  }

  /** A cycle, with the pages of nodes that it loaded. */
  async function countingPages(group: TestGroup, parts: CycleParts) {
    let pages = 0;
    const record = await group.cycle({ onProgress: ({ stage }) => (pages += Number(stage === 'fetch')) }, parts);
    return { ...record, pages };
  }

  const listOf = (group: TestGroup, id: string) =>
    group.sql(
      `select * from matchloom.potential_matches where (group_id, side, reference_id) = ($1, 'left', $2) order by rank`,
      id,
    );

  test('record what they did, and who took part', async () => {
    const group = await TestGroup.create(store, PLAIN, people(120));
    const first = await group.cycle();
    expect(first).toMatchObject({ kind: 'full', status: 'published', search: 'exact', recall: 1, nodes: 120 });
    expect(first).toMatchObject({
      nodesChanged: 120,
      listsWritten: 120,
      matchesWritten: (await group.lists()).left.length,
    });

    await group.put([{ id: 'n3', city: 'Lima', age: 31 }]);
    await group.remove('n4');
    const second = await group.cycle();
    expect(second).toMatchObject({ kind: 'incremental', nodes: 119, nodesChanged: 2 });
    const marked =
      'select distinct reference_id from matchloom.potential_matches where group_id = $1 and processing_cycle_id = $2';
    expect(await group.sql(marked, second.id)).toHaveLength(second.listsWritten);
    expect(second.listsWritten).toBeLessThan(30);

    const history =
      'select reference_id from matchloom.participation_history where group_id = $1 and processing_cycle_id = $2';
    expect(await group.sql(history, first.id)).toHaveLength(120);
    expect(await group.sql(history, second.id)).toEqual([{ reference_id: 'n3' }]);
  });

  test('are idle, and read no nodes, when the same values are written again or an id returns as it was', async () => {
    const group = await published();
    await group.remove('n1');
    await group.put(people(120));
    expect(await group.cycle()).toMatchObject({ kind: 'idle', nodesChanged: 0, listsWritten: 0, recall: 1 });

    // Only a server has tables to follow.
    const catchUp = store.database.driver.embedded ? [] : ['catch-up'];
    const steps = new Set<string>();
    expect(
      (await group.cycle({}, group.parts({}, { onStep: (step) => step !== 'heartbeat' && steps.add(step) }))).kind,
    ).toBe('idle');
    expect([...steps]).toEqual(['lock', 'lease', ...catchUp, 'claim', 'publish', 'upkeep']);
  });

  test('in a warm process fetch only what changed, also when another process published in between', async () => {
    const group = await published();
    const warm = group.parts();
    const loadsOf = async (age: number) => {
      await group.put([{ id: 'n1', age }]);
      return (await countingPages(group, warm)).pages;
    };
    expect(await loadsOf(20.1)).toBeGreaterThan(0);
    await group.remove('n2');
    await group.cycle();
    expect(await loadsOf(20.2)).toBe(0);
    expect(await group.lists()).toEqual(await group.bruteForce());
  });

  test('in a warm process load the group anew when most of it has changed', async () => {
    const pairsBy = (step: number) =>
      Array.from({ length: 1200 }, (_, n) => ({ id: `n${n}`, city: `c${(n + step) >> 1}` }));
    const group = await TestGroup.create(store, { fields: [], rules: [{ rule: 'same', column: 'city' }] }, pairsBy(0));
    const warm = group.parts();
    await group.cycle({}, warm);
    await group.put(pairsBy(3));
    const cycle = await countingPages(group, warm);
    expect(cycle).toMatchObject({ kind: 'full', matchesWritten: 1198 });
    expect(cycle.pages).toBeGreaterThan(0);
  });

  test('are not waited for to hide a deleted node or an excluded pair, and no gap is left', async () => {
    const group = await published();
    const [first, second, third] = await listOf(group, 'n7');
    await group.remove(first.matched_reference_id);
    await group.exclude(second.matched_reference_id, 'n7');
    expect(await listOf(group, 'n7')).toEqual([{ ...third, rank: 1 }]);
    expect(await listOf(group, first.matched_reference_id)).toEqual([]);

    await group.cycle();
    const refilled = await listOf(group, 'n7');
    expect(refilled.map(({ rank }) => rank)).toEqual([1, 2, 3]);
    expect(refilled[0].id).toBe(third.id);
  });

  test('keep the fit until a refit is asked for, or the group has doubled', async () => {
    const group = await published(40, { topK: 3, fields: [{ column: 'age', compare: 'number' }] });
    const fit = async () =>
      (await group.sql('select fitted from matchloom.group_states where group_id = $1'))[0].fitted;
    const add = (from: number, count: number) =>
      group.put(Array.from({ length: count }, (_, n) => ({ id: `x${from + n}`, age: 100 * (from + n), pet: 'cat' })));
    const first = await fit();

    await add(0, 20);
    const { notes } = await group.cycle({ full: true });
    expect(await fit()).toBe(first);
    expect(notes).toEqual([]);

    await group.cycle({ refit: true });
    const second = await fit();
    expect(second).not.toBe(first);
    await add(20, 59);
    await group.cycle();
    expect(await fit()).toBe(second);
    await add(79, 1);
    expect((await group.cycle()).kind).toBe('full');
    expect(await fit()).not.toBe(second);
  });

  test('infer a model, say why, and wait with that while the group is empty', async () => {
    const group = await TestGroup.create(store, {});
    expect((await group.cycle()).kind).toBe('idle');
    await group.put(people(30));
    await group.put(people(30, 2), 'right');
    const { notes, nodes } = await group.cycle();
    expect(nodes).toBe(60);
    expect(notes.map(({ message }) => message).join()).toContain('Scoring "age"');
  });

  test('count bad values and left-out nodes, and go on', async () => {
    const group = await published();
    const deep = JSON.parse(`${'['.repeat(40)}${']'.repeat(40)}`);
    const wide = Object.fromEntries(Array.from({ length: 2100 }, (_, n) => [`c${n}`, 1]));
    await group.put([
      { id: 'n1', age: 'old', city: 'Oslo' },
      { id: 'n2', age: { years: 3 } },
      { id: 'n3', deep },
      { id: 'n4', ...wide },
    ]);
    await group.put(people(2), 'right');
    const cycle = await group.cycle();
    expect(cycle).toMatchObject({ status: 'published', unreadableValues: 2, nodesLeftOut: 2 });
    expect(cycle.notes.map(({ message }) => message).join()).toMatch(/symmetric[^]*"old"/);
    expect(await listOf(group, 'n1')).toHaveLength(3);
    await expect(group.cycle({ full: true, strict: true })).rejects.toThrow('"old"');
  });

  test('explain a listed node whose metadata is past a limit, also before the first fit', async () => {
    const deep = JSON.parse(`${'['.repeat(40)}${']'.repeat(40)}`);
    const group = await TestGroup.create(store, { fields: [] }, [{ id: 'a', deep }, { id: 'b' }]);
    expect(await group.library().search({})).toHaveLength(2);
    await group.cycle();
    expect((await group.library().matches('b', { explain: true })).matches).toMatchObject([{ referenceId: 'a' }]);
  });

  test('load large nodes among small ones, and skip the keys that turnover has used up', async () => {
    const group = await published(40);
    await group.sql('update matchloom.group_states set next_key = 2000000000 where group_id = $1');
    const rows = people(50, 2).slice(40);
    await group.put(rows.map((row, n) => ({ ...row, id: `${row.id}\n😀`, photo: 'x'.repeat(n < 6 ? 900_000 : 1) })));
    let fetches = 0;
    const observer = { timed: (stage: string) => (fetches += Number(stage === 'fetch')) };
    await group.cycle({ full: true }, group.parts({}, { observer }));
    expect(fetches).toSatisfy((count: number) => count > 5 && count < 20);
    expect(await group.lists()).toEqual(await group.bruteForce());
    expect(await group.exported()).toBe(await (await group.rebuilt()).exported());
  });

  test('store long lists', async () => {
    const group = await TestGroup.create(store, { ...PLAIN, matchType: 'bipartite', topK: 1000 }, people(2));
    await group.put(people(1100, 2), 'right');
    await group.cycle();
    await group.remove('n5', 'right');
    await group.cycle();
    expect(await group.lists()).toEqual(await group.bruteForce());
  });

  test('started at once run one after another', async () => {
    const group = await TestGroup.create(store, PLAIN, people(120));
    const cycles = await Promise.all([group.cycle(), group.cycle(), group.cycle()]);
    expect(cycles.map(({ kind }) => kind!).sort()).toEqual(['full', 'idle', 'idle']);
    expect(await group.lists()).toEqual(await group.bruteForce());
  });

  test('share chunks with other processes, which cannot write once the cycle has ended', async () => {
    const group = await TestGroup.create(store, PLAIN, people(120));
    let ticket!: Ticket;
    let worker!: Awaited<ReturnType<typeof joinCycle>>;
    const leader = group.parts(
      { chunkSize: 20 },
      {
        async shareChunks(shared) {
          ticket = JSON.parse(JSON.stringify(await shared.ticket()));
          worker = await joinCycle(ticket, group.parts());
          await Promise.all([worker.stage(1), worker.stage(1), worker.stage(4), shared.stager.stage(0)]);
          expect(await shared.stager.unstaged()).toEqual([2, 3, 5]);
        },
      },
    );
    expect(await group.cycle({}, leader)).toMatchObject({ listsSearched: 80, listsWritten: 120 });
    await expect(worker.stage(2)).rejects.toMatchObject({ code: 'lease-lost' });
    await expect(joinCycle(ticket, group.parts())).rejects.toMatchObject({ code: 'lease-lost' });
    await worker.leave();

    await group.remove('n25');
    await group.cycle({}, leader);
    expect(await group.lists()).toEqual(await group.bruteForce());
  });

  test('are not misled by a reader that saw live nodes in the same cache', async () => {
    const group = await published();
    const parts = group.parts();
    await group.exclude('n1', 'n2');
    await group.cycle({}, parts);
    await group.exclude('n2', 'n1');
    await group.remove('n3');
    await group.put([
      { id: 'n4', age: 99 },
      { id: 'new', age: 30 },
      { id: 'newer', age: 31 },
    ]);
    const found = (await group.library(parts).search({ age: 30 })).map(({ referenceId }) => referenceId);
    expect(found).not.toContain('n3');
    expect(await group.library(parts).verify()).toMatchObject({ ok: true });
    await group.cycle({}, parts);
    expect(await group.lists()).toEqual(await group.bruteForce());
  });

  test('prune old history, and a dropped group leaves nothing behind', async () => {
    const group = await published();
    await group.sql(`update matchloom.cycles set started_at = now() - interval '31 days' where group_id = $1`);
    const { id } = await group.cycle();
    expect((await group.cycles()).map((cycle) => cycle.id)).toEqual([id]);
    expect(await group.sql('select from matchloom.participation_history where group_id = $1')).toEqual([]);

    const [{ first_slot }] = await group.sql('select first_slot from matchloom.group_states where group_id = $1');
    await group.remove('n1');
    await group.sql('delete from matchloom.groups where id = $1');
    const left = await group.sql(
      `select from matchloom.changes where group_id = $1 union all select from matchloom.taken_nodes where group_id = $1
       union all select from matchloom.lists where slot >= $2`,
      first_slot,
    );
    expect(left).toEqual([]);
    await expect(group.cycle()).rejects.toThrow('dropped');
  });
});
