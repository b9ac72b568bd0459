import { execFile } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { wordsOf } from '../../src/comparators/grams.js';
import type { Note } from '../../src/core/notes.js';
import type { Model } from '../../src/model/model.js';
import { beginRun } from '../../src/store/assignment/runs.js';
import { AS_ADMIN, ServiceProcess } from '../service/cluster.js';
import { describeOnPostgres } from '../support/databases.js';
import { postgresProgram } from '../support/postgres.js';
import { at, lostConnection } from './faults.js';
import { people, PLAIN } from './people.js';
import { storeForSuite, TestGroup } from './test-group.js';

// Two people, since a fit keeps only what several nodes hold. No other text has the letters "qz".
const ERASED = ['qz-one', 'qz-two'];
const SECRETS = { age: 'qzage', city: 'Oslo', tags: 'a|qztag', about: 'likes qzword walks' };
const SECRET_NODES = ERASED.map((id) => ({ id, ...SECRETS }));
const TRACE = new RegExp(`qz|${Buffer.from('qz-').toString('hex')}|\\b${wordsOf('qzword')[0]}\\b|sophomore`, 'i');

const WORDY: Model = {
  ...PLAIN,
  fields: [
    ...PLAIN.fields!,
    { column: 'about', compare: 'text' },
    { column: 'about', compare: 'text', tokens: 'words' },
  ],
};

describeOnPostgres('an erased node', (databases) => {
  const store = storeForSuite(databases);

  /** The tables in whose part of a dump there is a trace. */
  async function traces() {
    const dump = ['--schema=matchloom', '--data-only', store.place.databaseUrl!];
    const { stdout } = await promisify(execFile)(postgresProgram('pg_dump'), dump, { maxBuffer: 2 ** 28 });
    const tables = [...stdout.matchAll(/^COPY matchloom\.(\S+) .*?\n([^]*?)^\\\.$/gm)];
    return tables.flatMap(([, name, rows]) => (TRACE.test(rows) ? [name] : [])).sort();
  }

  async function groupOf(model: Model, rows) {
    const group = await TestGroup.create(store, model, rows);
    onTestFinished(() => group.library().drop());
    return group;
  }

  const erase = (group: TestGroup, id: string, side = 'left') =>
    group.sql('select matchloom.erase($1, $2, $3)', side, id);

  test('leaves no trace in a dump or a checkpoint, whatever its group has done', async () => {
    const model = (topK: number): Model => ({ ...WORDY, topK, balance: 0.5, assign: { keep: [['qz-one', 'n1']] } });
    const group = await groupOf(model(3), [...people(40), ...SECRET_NODES]);
    const library = group.library();
    await group.sql('select matchloom.set_feed($1, true)');
    await group.exclude('n2', 'qz-one');
    await group.exclude('qz-two', 'n3');
    await group.cycle();
    await library.assign({ round: 'first' });
    await library.setModel(model(4));
    await group.cycle();
    await library.assign({ overrideRules: true });
    await group.remove('qz-two');
    await group.cycle();
    const failing = group.parts({ chunkSize: 4, retries: 0 }, { onStep: at('publish', lostConnection) });
    await expect(group.cycle({ full: true }, failing)).rejects.toThrow('Lost.');
    expect((await traces()).join(' ')).toBe(
      'assignment_departures assignment_rows assignment_runs cycles exclusions group_states groups kept_allowances ' +
        'kept_fits list_changes nodes participants previous_models taken_exclusions taken_nodes',
    );
    const checkpoints = join(store.place.data, 'checkpoints');
    expect(existsSync(checkpoints) && readdirSync(checkpoints)).not.toEqual([]);

    expect(await library.removeNodes(ERASED, { erase: true })).toEqual({ removed: 1, missing: ['qz-two'] });
    expect(await library.status()).toMatchObject({ pendingErasures: 2, fresh: false });
    await group.cycle({}, group.parts({ chunkSize: 4 }));
    expect(await traces()).toEqual([]);
    expect(readdirSync(checkpoints)).toEqual([]);
    expect(await library.status()).toMatchObject({ pendingErasures: 0, fresh: true });

    // What is left still works.
    const replayed = new Set<string>();
    for (const row of await group.sql('select * from matchloom.list_changes where group_id = $1 order by position')) {
      for (const id of row.added) replayed.add(`${row.reference_id} ${id}`);
      for (const id of row.removed) expect(replayed.delete(`${row.reference_id} ${id}`)).toBe(true);
    }
    expect(replayed).toEqual(new Set((await group.lists()).left.map((entry: any) => `${entry[0]} ${entry[1]}`)));
    expect((await library.assignment()).rows).toContainEqual(
      expect.objectContaining({ referenceId: 'n1', matchedReferenceId: null, status: 'unplaced' }),
    );
    for await (const bytes of library.exportAssignment({ format: 'xlsx' })) expect(bytes.length).toBeGreaterThan(0);
    await library.rollback();
    await group.cycle();
    expect(await traces()).toEqual([]);
  });

  test.each([
    ['succeeds', {}, []],
    ['fails', { joined: '01/02/2003' }, ['refit-put-off', 'new-columns']],
  ])('leaves no level or word in an inferred fit, when a new one %s', async (_, later, warnings) => {
    const rows = people(40).map(({ id, age }, n) => ({
      id,
      age,
      year: ['freshman', 'junior', 'senior'][n % 3],
      about: `enjoys ${['long', 'short'][n % 2]} walks in the hills, number ${n} of many`,
    }));
    const group = await groupOf({}, [
      ...rows,
      ...ERASED.map((id) => ({ id, about: SECRETS.about, year: 'sophomore' })),
    ]);
    await group.cycle();
    await group.put(
      rows.map((row, n) => ({ ...row, ...('joined' in later && { joined: `0${1 + (n % 9)}/02/2003` }) })),
    );
    expect(await traces()).toEqual(expect.arrayContaining(['cycles', 'group_states']));
    for (const id of ERASED) await erase(group, id);
    const { notes } = await group.cycle();
    expect(notes.filter(({ level }) => level === 'warning').map(({ code }) => code)).toEqual(warnings);
    expect(await traces()).toEqual([]);
    expect(await group.library().verify()).toMatchObject({ ok: true });
  });

  test('needs only a repair under a model that learns nothing, and misleads no cache', async () => {
    const group = await groupOf(PLAIN, [...people(300), ...SECRET_NODES]);
    const [behind, warm] = [group.parts(), group.parts()];
    await group.cycle({}, behind);
    await group.exclude('n1', 'qz-one');
    await group.cycle({}, warm);
    for (const id of ERASED) await erase(group, id);
    await group.exclude('qz-one', 'n2');
    expect(await group.cycle({}, warm)).toMatchObject({ kind: 'incremental' });
    expect(await traces()).toEqual([]);
    for (const parts of [behind, warm]) {
      await group.put([{ id: `twin${parts === warm}`, city: 'Oslo', tags: 'a' }]);
      await group.cycle({}, parts);
      expect(await group.lists()).toEqual(await group.bruteForce());
    }
  });

  test('may be the last of its group, or never have been in a cycle', async () => {
    for (const cycles of [0, 1]) {
      const group = await groupOf(
        WORDY,
        SECRET_NODES.map((node) => ({ ...node, age: 30 })),
      );
      if (cycles) await group.cycle();
      for (const id of ERASED) await erase(group, id);
      await group.cycle();
      expect(await traces()).toEqual([]);
    }
  });

  test('takes nothing from its namesake on the other side, or from a new node with its id', async () => {
    const group = await groupOf({ ...PLAIN, matchType: 'bipartite' }, people(5));
    await group.put(people(5), 'right');
    await group.exclude('n1', 'n2');
    await group.exclude('n2', 'n1');
    await group.cycle();
    await erase(group, 'n1', 'right');
    await erase(group, 'n3');
    await group.put([{ id: 'n3', city: 'Oslo' }]);
    await group.exclude('n3', 'n0');
    await group.cycle();
    const pairs = await group.sql('select reference_id from matchloom.exclusions where group_id = $1 order by 1');
    expect(pairs.map(Object.values).flat()).toEqual(['n1', 'n3']);
    expect(await group.lists()).toEqual(await group.bruteForce());
  });

  test('leaves no key in the queue of a followed table, and is warned of while its row is there', async () => {
    const group = await groupOf(PLAIN, []);
    const [library, notes] = [group.library(), [] as Note[]];
    await store.database.query(`create table public.users (id text primary key, city text);
      create table public.likes (one text references users on delete cascade, other text);
      insert into users values ('a', 'Oslo'), ('qz-one', 'qzcity'), ('qz-two', 'Oslo'); insert into likes values ('qz-one', 'a')`);
    await library.follow('users', { id: 'id' });
    await library.follow('likes', { pairs: ['one', 'other'] });
    await group.cycle();
    await library.removeNodes(['qz-two'], { erase: true, onNote: (note) => notes.push(note) });
    expect(notes).toMatchObject([{ code: 'still-followed' }]);

    const leave = () =>
      store.database.query(`delete from users where id like 'qz%'`).then(() => erase(group, 'qz-one'));
    await group.cycle({}, group.parts({}, { onStep: at('claim', leave) }));
    expect(await library.status()).toMatchObject({ pendingErasures: 2 });
    await group.cycle();
    expect(await traces()).toEqual([]);
  });

  test('stops an assignment that had read it', async () => {
    const group = await groupOf(PLAIN, [...people(5), SECRET_NODES[0]]);
    await beginRun(store.database, { id: group.id, groupId: group.id, round: undefined, lock: 1, timeoutSeconds: 60 });
    await erase(group, ERASED[0]);
    await group.cycle();
    expect(await group.sql('select status from matchloom.assignment_runs where id = $1')).toEqual([
      { status: 'failed' },
    ]);
    expect(await traces()).toEqual([]);
  });

  test('is erased over HTTP by a service, even in a paused domain', async () => {
    const group = await groupOf(WORDY, [...people(20), SECRET_NODES[0]]);
    await group.cycle();
    await store.database.query('update matchloom.domains set active = false');
    const serve = await new ServiceProcess('serve', { ...store.place, port: 0, interval: 1 }).ready();
    const url = `${serve.url}/v1/domains/default/groups/${group.name}/nodes/${ERASED[0]}?erase=true`;
    expect((await fetch(url, { method: 'DELETE', headers: AS_ADMIN })).status).toBe(204);
    await serve.logged('cycle-published');
    expect(await traces()).toEqual([]);
  });
});
