import { expect, test } from 'vitest';
import { MOST_HIDINGS } from '../../src/store/migrations/2-hidings.js';
import { describeOnPostgres } from '../support/databases.js';
import { seeded } from '../support/invented-rows.js';
import { people, PLAIN } from './people.js';
import { type Lists, storeForSuite, TestGroup } from './test-group.js';

const NODES = 2 * MOST_HIDINGS;

/** The published lists, less what the live tables hide, with their ranks closed up. */
async function hiddenFrom(published: Lists, group: TestGroup): Promise<Lists> {
  const bipartite = group.model.matchType === 'bipartite';
  const nodes = await group.sql('select * from matchloom.nodes where group_id = $1');
  const stored = new Set(nodes.map((node) => `${node.side} ${node.reference_id}`));
  const barred = new Set<string>();
  for (const row of await group.sql('select * from matchloom.exclusions where group_id = $1')) {
    if (row.expires_at && row.expires_at < new Date()) continue;
    if (row.hidden_from !== 'matched') barred.add(`left ${row.reference_id} ${row.matched_reference_id}`);
    if (row.hidden_from !== 'reference')
      barred.add(`${bipartite ? 'right' : 'left'} ${row.matched_reference_id} ${row.reference_id}`);
  }
  const visible = (side: 'left' | 'right') => {
    const partnerSide = bipartite && side === 'left' ? 'right' : 'left';
    const ranks: Record<string, number> = {};
    return (published[side] as string[][])
      .filter(([owner, partner]) => stored.has(`${side} ${owner}`) && stored.has(`${partnerSide} ${partner}`))
      .filter(([owner, partner]) => !barred.has(`${side} ${owner} ${partner}`))
      .map(([owner, partner, score]) => [owner, partner, score, (ranks[owner] = (ranks[owner] ?? 0) + 1)]);
  };
  return { left: visible('left'), right: visible('right') };
}

describeOnPostgres('what was deleted or excluded since the last publication', (databases) => {
  const store = storeForSuite(databases);
  const hidings = (group: TestGroup) => group.sql('select * from matchloom.hidings where group_id = $1');

  test.each(['symmetric', 'bipartite'] as const)(
    'is hidden from lists and from listed-by, whatever wrote it: %s',
    async (matchType) => {
      const random = seeded(matchType.length + matchType.charCodeAt(0));
      const pick = <Item>(items: readonly Item[]) => items[Math.floor(random() * items.length)];
      const group = await TestGroup.create(store, { ...PLAIN, matchType }, people(NODES));
      const side = matchType === 'bipartite' ? 'right' : 'left';
      await group.put(people(NODES, 2), side);
      const parts = group.parts({ threads: 1 });
      const library = group.library(parts);
      const failing = {
        ...parts,
        onStep: (step: string) => (step === 'publish' ? Promise.reject(new Error('no')) : undefined),
      };
      const ofGroup = `group_id = '${group.id}'`;
      const asReplica = (sql: string) =>
        databases.server().asSuperuser(`set session_replication_role = replica; ${sql}`, store.place.databaseUrl);

      const writes: ((owner: string, partner: string) => Promise<unknown>)[] = [
        (_, partner) => group.remove(partner, side),
        (owner, partner) => group.exclude(owner, partner, 'reference'),
        (owner, partner) => group.exclude(owner, partner, 'matched'),
        (owner, partner) => group.exclude(owner, partner, 'both', '2001-01-01'),
        (owner, partner) =>
          group
            .exclude(owner, partner, 'both', '2001-01-01')
            .then(() => group.cycle({}, failing).catch(() => group.exclude(owner, partner))),
        (_, partner) => group.remove(partner, side).then(() => group.put([{ id: partner, city: 'Oslo' }], side)),
        (_, partner) =>
          group.sql(
            `update matchloom.nodes set reference_id = $2 || '+' where group_id = $1 and reference_id = $2`,
            partner,
          ),
        (owner, partner) =>
          asReplica(
            `insert into matchloom.exclusions values ('${group.id}', '${owner}', '${partner}') on conflict do nothing`,
          ),
        (_, partner) => asReplica(`delete from matchloom.nodes where ${ofGroup} and reference_id = '${partner}'`),
        (owner) =>
          group.sql(
            `insert into matchloom.exclusions select $1, $2, 'n' || n from generate_series(0, ${MOST_HIDINGS + 9}) n on conflict do nothing`,
            owner,
          ),
        () =>
          group.sql(`delete from matchloom.nodes where group_id = $1 and side = $2 and reference_id !~ '[0-3]$'`, side),
      ];
      let published!: Lists;
      for (const [at, write] of writes.entries()) {
        if (at % 3 === 0) {
          await group.cycle({}, parts);
          expect(await hidings(group)).toEqual([]);
          published = await group.lists();
        }
        const [owner, partner] = pick(published.left) as string[];
        await write(owner, partner);
        // A claim empties the change log, and what it took must stay hidden.
        if (at % 2 === 0) await expect(group.cycle({}, failing)).rejects.toThrow('no');
        const expected = await hiddenFrom(published, group);
        expect(await group.lists()).toEqual(expected);

        const rows = expected.left as [string, string, number, number][];
        const reading = pick(rows)[0];
        expect((await library.matches(reading)).matches.map((match) => [reading, ...Object.values(match)])).toEqual(
          rows.filter((row) => row[0] === reading),
        );
        for (const id of [partner, pick(rows)[1]]) {
          const listing = rows
            .filter((row) => row[1] === id)
            .map(([referenceId, , score, rank]) => ({ referenceId, score, rank }));
          const found = await library.listedBy(id, { side }).then(
            ({ items }) => items,
            (error) => (expect(error.code).toBe('no-such-node'), []),
          );
          expect(found).toEqual(listing.sort((a, b) => b.score - a.score));
        }
      }
      expect(await hidings(group)).toContainEqual(expect.objectContaining({ owner_id: '', partner_id: '' }));
      await library.drop();
      expect(await hidings(group)).toEqual([]);
    },
  );

  test('is told only through the views, and not to whoever calls their function', async () => {
    const group = await TestGroup.create(store, PLAIN, people(5));
    await group.cycle();
    await expect(
      group.sql(`select matchloom.visible_entries(gen_random_uuid(), $1, 'left', 'n1', '')`),
    ).rejects.toThrow('no rows');
  });

  test('an exclusion that expires makes its group due, and the next cycle lists the pair again', async () => {
    const group = await TestGroup.create(store, PLAIN, people(30));
    await group.cycle();
    const before = await group.lists();
    const [owner, partner] = before.left[0] as string[];
    await group.exclude(owner, partner, 'both', '2999-01-01T00:00Z');
    await group.cycle();
    expect(await group.library().status()).toMatchObject({
      fresh: true,
      exclusions: 1,
      dueAt: new Date('2999-01-01T00:00Z'),
    });

    // Time passes, which fires no trigger.
    await store.database.query(`
      alter table matchloom.exclusions disable trigger log_update, disable trigger hide_updated;
      update matchloom.exclusions set expires_at = now() where group_id = '${group.id}';
      update matchloom.group_states set due_at = now() where group_id = '${group.id}';
      alter table matchloom.exclusions enable trigger log_update, enable trigger hide_updated`);
    expect(await group.library().status()).toMatchObject({ fresh: false, exclusions: 0, pendingChanges: 0 });
    expect(await group.cycle()).toMatchObject({ kind: 'incremental', exclusionsChanged: 1 });
    expect(await group.lists()).toEqual(before);
    expect(await group.library().status()).toMatchObject({ fresh: true, dueAt: null });
  });

  test('a repair reads the exclusions of the lists that it touches, and no others', async () => {
    const group = await TestGroup.create(store, PLAIN, people(300));
    await group.sql(`insert into matchloom.exclusions select $1, 'n' || a, 'n' || (a + b) % 300
                     from generate_series(0, 299) a, generate_series(1, 30) b`);
    await group.cycle();
    const [owner, partner] = (await group.lists()).left[0] as string[];
    await group.exclude(owner, partner, 'reference');
    const barred: number[] = [];
    const record = await group.cycle({
      onLists: (_, snapshot) => barred.push(snapshot.view('left').barred.partners.length),
    });
    expect(record).toMatchObject({ kind: 'incremental', listsSearched: 1 });
    expect(barred).toEqual([61]);
    expect(await group.lists()).toEqual(await group.bruteForce());
    expect(await group.library().verify({ sample: 20 })).toMatchObject({ ok: true });
  });
});
