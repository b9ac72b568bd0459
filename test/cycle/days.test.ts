import { beforeEach, expect, test } from 'vitest';
import type { Model } from '../../src/model/model.js';
import { markGroupsDue } from '../../src/store/schedule/due-groups.js';
import { describeOnPostgres } from '../support/databases.js';
import { seeded } from '../support/invented-rows.js';
import { type Row, storeForSuite, TestGroup } from './test-group.js';

const DAY_MS = 86_400_000;
const after = (day: string, days: number) => new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);

const AGES: Model = {
  topK: 3,
  derive: { age: { yearsSince: 'born' } },
  fields: [
    { column: 'age', compare: 'number', scale: 4 },
    { column: 'club', compare: 'category' },
  ],
  rules: [{ rule: 'between', column: 'age', min: 'youngest' }],
};
const POSTED: Model = {
  topK: 3,
  derive: { days_old: { daysSince: 'born' } },
  fields: [{ column: 'days_old', compare: 'boost', from: 12_000, to: 9_000 }, AGES.fields![1]],
};

/** Birthdays fall from 20 February to 11 March, so that each day moves a few. */
function invented(random: () => number, id: string): Row {
  const pick = (count: number) => Math.floor(random() * count);
  const born = random() < 0.1 ? undefined : after(`${1990 + pick(7)}-02-20`, pick(20));
  return { id, born, club: `club ${pick(3)}`, youngest: random() < 0.3 ? 26 + pick(4) : undefined };
}

function crowd(seed: number, size = 80): Row[] {
  const random = seeded(seed);
  return Array.from({ length: size }, (_, n) => invented(random, `n${n}`));
}

function derivedOn(day: string) {
  return ({ born, ...row }: Record<string, any>) => ({
    ...row,
    age: born && Number(day.slice(0, 4)) - Number(born.slice(0, 4)) - Number(day.slice(5) < born.slice(5)),
    days_old: born && (Date.parse(day) - Date.parse(born)) / DAY_MS,
  });
}

describeOnPostgres('a group with derived columns', (databases) => {
  const store = storeForSuite(databases);
  const setDate = (sql: string) =>
    store.database.query(`create or replace function matchloom.utc_date() returns date language sql return ${sql}`);
  const setDay = (day: string) => setDate(`date '${day}'`);
  beforeEach(() => setDay('2020-02-24'));

  test.each(['symmetric', 'bipartite'] as const)(
    'equals brute force as days pass and nodes change: %s',
    async (matchType) => {
      const random = seeded(7);
      const group = await TestGroup.create(store, { ...AGES, matchType }, crowd(1));
      await group.put(crowd(2), 'right');
      const warm = [group.parts(), group.parts()];
      let day = '2020-02-24';
      const kinds = new Set<unknown>();
      for (let step = 0; step < 16; step++) {
        for (let edits = Math.floor(random() * 3); edits > 0; edits--) {
          const [id, side] = [`n${1 + Math.floor(random() * 85)}`, random() < 0.5 ? 'left' : 'right'] as const;
          await (random() < 0.3 ? group.remove(id, side) : group.put([invented(random, id)], side));
        }
        const parts = warm[step % 3] ?? group.parts();
        kinds.add((await group.cycle({}, parts)).kind);
        expect(await group.lists()).toEqual(await group.bruteForce(derivedOn(day)));

        // Before the next cycle, a search counts to the new day, and all that is published to the old one.
        await setDay((day = after(day, step === 9 ? 360 : step === 12 ? -2 : 1)));
        const library = group.library(warm[0]);
        const coming = (await group.bruteForce(derivedOn(day))).left.filter((row: any) => row[0] === 'n0');
        for (const [, other, score] of coming as [string, string, number][]) {
          const pair = await library.explain('n0', other);
          if (pair.verdict !== 'listed') expect(pair).toMatchObject({ verdict: 'pending', score });
        }
        expect(await library.verify({ sample: 30 })).toMatchObject({ ok: true });
        for (const { score, fields } of (await library.matches('n0', { explain: true })).matches)
          expect(fields!.reduce((sum, { share }) => sum + share, 0)).toBeCloseTo(score, 5);
      }
      expect([...kinds]).toEqual(expect.arrayContaining(['full', 'incremental']));
    },
  );

  test('counts only the nodes whose values moved, each once', async () => {
    const rows = crowd(3);
    const group = await TestGroup.create(store, AGES, rows);
    await group.cycle();
    const moved = rows.filter(({ born }) => String(born).endsWith('02-25'));
    expect(moved.length).toBeGreaterThan(1);
    await setDay('2020-02-25');
    await group.put([{ ...moved[0], club: 'another' }]);
    expect(await group.cycle()).toMatchObject({ kind: 'incremental', nodesChanged: moved.length });

    await setDay('2020-06-01');
    await group.cycle();
    await setDay('2020-06-02');
    expect(await group.cycle()).toMatchObject({ kind: 'idle', nodesChanged: 0 });
    expect((await group.library().status()).dueAt).toEqual(new Date('2020-06-03T00:00Z'));
  });

  test('gets a full cycle under its fit when most values move', async () => {
    const group = await TestGroup.create(store, POSTED, crowd(4));
    const fit = () => group.sql('select fit_hash from matchloom.group_states where group_id = $1');
    await group.cycle();
    const before = await fit();
    await setDay('2020-03-30');
    expect(await group.cycle()).toMatchObject({ kind: 'full' });
    expect(await fit()).toEqual(before);
    expect(await group.lists()).toEqual(await group.bruteForce(derivedOn('2020-03-30')));
  });

  test('keeps to the claimed day in a worker that joins after midnight', async () => {
    const group = await TestGroup.create(store, POSTED, crowd(5));
    const shareChunks = group.sharedWithWorker(() => setDay('2020-09-01'));
    await group.cycle({}, group.parts({ chunkSize: 20 }, { shareChunks }));
    expect(await group.lists()).toEqual(await group.bruteForce(derivedOn('2020-02-24')));
  });

  test('is due once a day, unless its model names the day', async () => {
    const daily = await TestGroup.create(store, AGES, crowd(6));
    const fixed = await TestGroup.create(store, { ...AGES, today: '2025-03-01' }, crowd(6));
    const isDue = async (group: TestGroup) => {
      await group.sql('delete from matchloom.schedules where group_id = $1');
      await markGroupsDue(store.database);
      return (await group.sql('select from matchloom.schedules where group_id = $1 and due')).length > 0;
    };
    for (const group of [daily, fixed]) await group.cycle();
    await setDate(`(now() at time zone 'utc')::date`);

    const midnight = new Date('2020-02-25T00:00Z');
    expect(await daily.library().status()).toMatchObject({ fresh: false, dueAt: midnight, pendingSince: midnight });
    expect(await fixed.library().status()).toMatchObject({ fresh: true, dueAt: null, pendingSince: null });
    expect([await isDue(daily), await isDue(fixed)]).toEqual([true, false]);

    await daily.cycle();
    expect([await isDue(daily), (await daily.library().status()).fresh]).toEqual([false, true]);
    await fixed.put([invented(seeded(1), 'new')]);
    await fixed.cycle();
    expect(await fixed.lists()).toEqual(await fixed.bruteForce(derivedOn('2025-03-01')));
  });
});
