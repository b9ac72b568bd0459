// HISTORIES=1000 runs more of them, and FIRST_SEED says where to begin.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { OnNote } from '../../src/core/notes.js';
import type { Step } from '../../src/cycle/observer.js';
import type { CycleParts } from '../../src/cycle/parts.js';
import type { Model } from '../../src/model/model.js';
import { describeOnPostgres, scratchDirectories } from '../support/databases.js';
import { postgresProgram } from '../support/postgres.js';
import { at, injecting } from './faults.js';
import { storeForSuite, TestGroup, type Row } from './test-group.js';
import { TimeMachine } from './time-machine.js';

const { HISTORIES = 24, FIRST_SEED = 1 } = process.env;
const NODES = 18;

const modelWith = (scale: number): Model => ({
  topK: 2,
  fields: [{ column: 'age', compare: 'number', scale }],
  rules: [{ rule: 'same', column: 'city' }],
});

const upTo = (max: number) => fc.noBias(fc.nat(max));
const id = upTo(NODES + 3).map((n) => `n${n}`);
const person = fc.record({ city: fc.constantFrom('Oslo', 'Lima'), age: upTo(40) });
const everyone = (seed: number): Row[] =>
  fc.sample(person, { numRuns: NODES, seed }).map((values, n) => ({ id: `n${n}`, ...values }));

const write = fc.oneof(
  { weight: 5, arbitrary: fc.record({ does: fc.constant('put'), id, person }) },
  { weight: 2, arbitrary: fc.record({ does: fc.constant('remove'), id }) },
  { weight: 1, arbitrary: fc.record({ does: fc.constant('exclude'), id, other: id }) },
  { weight: 3, arbitrary: fc.record({ does: fc.constant('import'), seed: upTo(999) }) },
  { weight: 1, arbitrary: fc.record({ does: fc.constant('set model'), scale: upTo(3).map((n) => 20 + 10 * n) }) },
);

/** A round writes, and runs a cycle with up to two faults, each at one of the cycle's steps. */
const round = fc.record({
  writes: fc.array(write, { minLength: 1, maxLength: 2 }),
  process: fc.constantFrom(0, 0, 0, 1),
  faults: fc.array(
    fc.record({
      does: fc.constantFrom('fail over', 'fail over', 'kill'),
      step: fc.constantFrom<Step>(
        'lease',
        'claim',
        'fetch',
        'index',
        'clear-staging',
        'poll',
        'chunk',
        'save',
        'publish',
        'publish',
      ),
      /** Counts the moments before and after each try at that step. */
      moment: fc.constantFrom(0, 0, 0, 1, 1, 2, 5),
      back: fc.constantFrom(0, 1, 1, 1, 2, 3, 5),
    }),
    { maxLength: 2 },
  ),
  thenRestore: fc.option(upTo(5), { freq: 2, nil: undefined }),
});
type Round = typeof round extends fc.Arbitrary<infer Value> ? Value : never;

/** A standby may stop at any commit, so a copy is taken after each step that writes. */
const WRITING_STEPS: Step[] = ['lease', 'claim', 'publish'];

describeOnPostgres('a database that goes back in time', (databases) => {
  const store = storeForSuite(databases);
  const newDirectory = scratchDirectories();
  const seen = { failovers: 0, kills: 0, restores: 0, leasesLost: 0, repairs: 0, resumed: 0 };
  const onNote: OnNote = ({ code }) => (seen.resumed += Number(code === 'cycle-resumed'));
  let time: TimeMachine;
  beforeAll(async () => void (time = await TimeMachine.install(databases, store.place, store.database)));
  afterAll(() => process.env.HISTORIES && console.log(seen));

  async function newGroup(seed = 1) {
    await time.putBack(0);
    time.copies = 0;
    return TestGroup.create(store, modelWith(20), everyone(seed));
  }

  /** Its cache lasts as long as it does, and its checkpoints as long as `data`. */
  function startProcess(group: TestGroup, data = newDirectory()) {
    const { database, kill } = time.connectProcess();
    return { kill, data, parts: group.parts({ chunkSize: 3, saveBatchSize: 9, threads: 1, data }, { database }) };
  }

  async function expectRebuild(group: TestGroup, parts: CycleParts) {
    const cycle = await group.cycle({ onNote }, parts);
    [{ model: group.model }] = await group.sql('select model from matchloom.groups where id = $1');
    expect(await group.lists()).toEqual(await group.bruteForce());
    return cycle;
  }

  test('does not have a stale cache published, after a failover to a standby that lacks the last cycle', async () => {
    const group = await newGroup();
    const { parts } = startProcess(group);
    await group.cycle({}, parts);
    const standby = await time.take();
    await group.put(everyone(2).slice(0, 4));
    await group.cycle({}, parts);

    await time.putBack(standby);
    await group.put(everyone(3).slice(8, 10));
    await group.cycle();
    await group.put(everyone(4).slice(10, 12));
    expect((await expectRebuild(group, parts)).kind).toBe('incremental');
  });

  test('does not have a reader name the node that had a key before the failover', async () => {
    const group = await TestGroup.create(store, { topK: 1, fields: [{ column: 'city', compare: 'category' }] }, [
      { id: 'a', city: 'Oslo' },
      ...['x', 'y', 'z'].map((id) => ({ id, city: 'Lima' })),
    ]);
    const reader = group.library();
    await group.cycle();
    const standby = await time.take();
    // The last timeline goes past the reader's revision, and the one before it stops at the same number.
    for (const [id, more] of [
      ['lost', 0],
      ['level', 0],
      ['ahead', 1],
    ] as const) {
      await time.putBack(standby);
      await group.put([{ id, city: 'Oslo' }]);
      await group.cycle();
      if (more) await group.remove('x').then(() => group.cycle());
      expect((await reader.matches('a')).matches).toMatchObject([{ referenceId: id }]);
    }
  });

  test.each(['fetch', 'save', 'publish'] as const)(
    'stops a cycle at its next %s, if the standby has its lease but not its claim',
    async (step) => {
      const group = await newGroup();
      const { parts } = startProcess(group);
      await group.cycle({}, parts);
      let standby = 0;
      const faults = [
        at('claim', async () => ((standby = await time.take()), group.put([{ id: 'lost', city: 'Oslo', age: 20 }]))),
        at(step, () => time.putBack(standby), { nth: 1 }),
      ];
      const cycle = group.cycle({}, { ...parts, ...injecting(...faults) });
      await expect(cycle).rejects.toMatchObject({ code: 'lease-lost' });
      await group.put([{ id: 'new', city: 'Lima', age: 20 }]);
      await expectRebuild(group, parts);
    },
  );

  test('does not have the checkpoints of other values published, after a restore', async () => {
    const group = await newGroup();
    const { parts, data } = startProcess(group);
    await group.cycle({}, parts);
    const url = store.place.databaseUrl!;
    const run = (program: string, ...args: string[]) => execFileSync(postgresProgram(program), args);
    const dump = join(data, 'matchloom.dump');
    run('pg_dump', '--format=custom', '--schema=matchloom', '--no-unlogged-table-data', `--file=${dump}`, url);
    await group.put(everyone(2));
    const onStep = at('publish', () => Promise.reject(new Error('stopped')));
    await expect(group.cycle({}, { ...parts, onStep })).rejects.toThrow('stopped');
    expect(await parts.checkpoints.byteLength()).toBeGreaterThan(0);

    await store.database.query('drop schema matchloom cascade');
    run('pg_restore', '--no-owner', `--dbname=${url}`, dump);
    await group.put(everyone(3));
    expect((await expectRebuild(group, startProcess(group, data).parts)).listsSearched).toBe(NODES);
  });

  /** Goes by the values that the published lists were made from. */
  async function expectNoBrokenRule(group: TestGroup) {
    const broken = await group.sql(
      `with cities as (
         select reference_id, (case when revision > published_revision then published_metadata else metadata end)::json ->> 'city' as city
         from matchloom.taken_nodes join matchloom.group_states using (group_id) where group_id = $1
       )
       select m.reference_id, m.matched_reference_id from matchloom.potential_matches m
       left join cities a on a.reference_id = m.reference_id left join cities b on b.reference_id = m.matched_reference_id collate "C"
       where group_id = $1 and (a.city = b.city and m.reference_id <> m.matched_reference_id collate "C") is not true`,
    );
    expect(broken).toEqual([]);
  }

  function apply(group: TestGroup, edit: Round['writes'][number]) {
    if (edit.does === 'put') return group.put([{ id: edit.id, ...edit.person }]);
    if (edit.does === 'remove') return group.remove(edit.id);
    if (edit.does === 'exclude') return group.exclude(edit.id, edit.other);
    return edit.does === 'import' ? group.put(everyone(edit.seed)) : group.setModel(modelWith(edit.scale));
  }

  const goBack = (copies: number) => time.putBack(Math.max(1, time.copies - copies));

  /** Says whether the process is still alive. */
  async function cycleWithFaults(
    group: TestGroup,
    { parts, kill }: ReturnType<typeof startProcess>,
    faults: Round['faults'],
  ) {
    const moments = new Map<Step, number>();
    let isAlive = true;
    const onStep: CycleParts['onStep'] = async (step, when) => {
      if (!isAlive) return;
      const now = moments.get(step) ?? 0;
      moments.set(step, now + 1);
      if (when === 'after' && step === 'publish') await time.alone(() => expectNoBrokenRule(group));
      if (when === 'after' && WRITING_STEPS.includes(step)) await time.take();
      for (const { does, back } of faults.filter((fault) => fault.step === step && fault.moment === now)) {
        seen[does === 'kill' ? 'kills' : 'failovers']++;
        if (does === 'fail over') await goBack(back);
        else [isAlive] = [false, kill()];
      }
    };
    try {
      const { kind } = await group.cycle({ onNote }, { ...parts, onStep });
      seen.repairs += Number(kind === 'incremental');
    } catch (error) {
      if (!isAlive) return false;
      expect(error).toMatchObject({ code: 'lease-lost' });
      seen.leasesLost++;
    }
    return isAlive;
  }

  test.each(Array.from({ length: Number(HISTORIES) }, (_, n) => Number(FIRST_SEED) + n))(
    'has the lists of a rebuild after the next cycle, and never breaks a rule: history %i',
    async (seed) => {
      const group = await newGroup(seed);
      const processes = [startProcess(group), startProcess(group)];
      await group.cycle({}, processes[0].parts);
      await time.take();
      for (const { writes, process, faults, thenRestore } of fc.sample(round, { numRuns: 5, seed })) {
        for (const edit of writes) await apply(group, edit);
        const { parts, data } = processes[process];
        if (!(await cycleWithFaults(group, processes[process], faults))) processes[process] = startProcess(group, data);
        else if (faults.length === 0) expect((await expectRebuild(group, parts)).kind).toBe('idle');
        if (thenRestore !== undefined) await goBack(thenRestore).then(() => seen.restores++);
      }
      await expectRebuild(group, processes[0].parts);
      await expectNoBrokenRule(group);
      expect(await group.cycle({ full: true }, group.parts({ threads: 1 }))).toMatchObject({ listsWritten: 0 });
    },
  );

  test('has met every kind of fault in those histories', () => {
    expect(Object.entries(seen).filter(([, count]) => count === 0)).toEqual([]);
  });
});
