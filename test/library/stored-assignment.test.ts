import { expect, onTestFinished, test } from 'vitest';
import { resolveSettings } from '../../src/core/settings.js';
import type { Group, Model, Note } from '../../src/index.js';
import type { AssignmentRow } from '../../src/library/api/assignment.js';
import { assignTables as assign } from '../../src/library/assignment/assign-tables.js';
import { openDatabase } from '../../src/store/open-database.js';
import { describeOnBothDatabases, describeOnPostgres } from '../support/databases.js';
import { all, crowd, MODEL, openForSuite, type Suite } from './invented.js';

const BY_AGE: Model = { fields: [{ column: 'age', compare: 'number', scale: 50 }] };
const MENTEES = [20, 30, 40, 50].map((age, at) => ({ id: 'abcd'[at], age, name: `Mentee ${at}` }));
const MENTORS = [
  { id: 'x', age: 21, offers: 1 },
  { id: 'y', age: 44, offers: 3 },
];

const pairsIn = ({ rows }: { rows: AssignmentRow[] }): string[] =>
  rows.map(({ referenceId, matchedReferenceId }) => `${referenceId}-${matchedReferenceId ?? ''}`);

async function mentoring(suite: Suite, model = BY_AGE): Promise<Group> {
  const group = suite.newGroup();
  await group.import({ left: MENTEES, right: MENTORS, model });
  return group;
}

describeOnBothDatabases('a stored assignment', (databases) => {
  const suite = openForSuite(databases);

  test('needs no cycle, changes only when asked, and loses deleted nodes and excluded pairs at once', async () => {
    const group = await mentoring(suite);
    expect(await group.assignment()).toMatchObject({ run: null, assignedAt: null, rows: [] });
    const made = await group.assign({ rightMax: 'offers', with: ['name'] });
    expect(pairsIn(made)).toEqual(['a-x', 'b-y', 'c-y', 'd-y']);
    expect(made.rows[0]).toMatchObject({ score: 0.98, status: 'assigned', values: { name: 'Mentee 0' } });

    await group.putNode('a', { age: 60 });
    await group.cycle();
    expect(pairsIn(await group.assignment())).toEqual(pairsIn(made));

    await group.removeNodes(['b']);
    await group.removeNodes(['x'], { side: 'right' });
    await group.exclude([['c', 'y']]);
    await group.import({ left: MENTEES, right: MENTORS });
    const after = await group.assignment();
    expect(pairsIn(after)).toEqual(['a-', 'c-', 'd-y']);
    expect(after.rows[0]).toMatchObject({ status: 'unplaced', score: null, reason: expect.stringMatching(/removed/) });
    expect(after.summary!.lowest).toMatchObject([{ referenceId: 'd' }]);
    expect(pairsIn(await group.assign({ rightMax: 'offers' }))).toEqual(['a-y', 'b-y', 'c-x', 'd-y']);
    await group.drop();
  });
});

describeOnPostgres('assigning a stored group', (databases) => {
  const suite = openForSuite(databases);

  async function connect() {
    const database = await openDatabase(resolveSettings(suite.place, {}));
    onTestFinished(() => database.close());
    return database;
  }

  test('gives what the same rows give as files, under its fit but without balance', async () => {
    const input = { left: crowd(60), right: crowd(17, 'r') };
    const group = suite.newGroup();
    await group.import({ ...input, model: { ...MODEL, topK: 3, balance: 1, assign: { leftMax: 2 } } });
    expect(await group.cycle()).toMatchObject({ status: 'published' });
    const [stored, ofFiles] = [await group.assign(), await assign({ ...input, model: MODEL, leftMax: 2 })];
    expect(stored.summary).toEqual(ofFiles.summary);
    expect(new Set(stored.rows)).toEqual(new Set(ofFiles.rows));

    const paged: AssignmentRow[] = [];
    for (let cursor: string | null = ''; cursor !== null;) {
      const page = await group.assignment({ limit: 7, cursor, with: ['club'] });
      paged.push(...page.rows);
      cursor = page.next;
    }
    expect(paged).toEqual((await group.assignment({ with: ['club'] })).rows);
    expect(paged).toMatchObject(stored.rows);
  });

  test('scores no capacity, though a cycle has inferred a field from its column', async () => {
    const group = suite.newGroup();
    const rated = (ids: string) => crowd(12, ids).map((row, at) => ({ ...row, load: 1 + (at % 3) }));
    await group.import({ left: rated('l'), right: rated('r') });
    const { rows } = await group.assign({ rightMax: 'load' });
    await group.cycle();
    expect((await group.status()).fittedModel!.fields).toContainEqual(expect.objectContaining({ column: 'load' }));
    expect((await group.assign({ rightMax: 'load' })).rows).toEqual(rows);
  });

  test('the view shows it, and follows writes by SQL', async () => {
    const [group, database] = [await mentoring(suite), await connect()];
    const { assignedAt } = await group.assign({ rightMax: 1 });
    const ofGroup = `group_id = matchloom.group_id('default', '${group.name}')`;
    const read = async () =>
      (await database.query(`select * from matchloom.assignments where ${ofGroup} order by 2`)).rows;
    const rows = await read();
    expect(rows[0]).toEqual({
      group_id: expect.any(String),
      reference_id: 'a',
      matched_reference_id: 'x',
      compatibility_score: 0.98,
      status: 'assigned',
      assigned_at: assignedAt,
    });
    expect(rows.map(({ status }) => status)).toEqual(['assigned', 'unplaced', 'assigned', 'unplaced']);
    await database.query(`create temp table saved as select * from matchloom.nodes; truncate matchloom.nodes;
      insert into matchloom.nodes select * from saved`);
    expect(await read()).toEqual([]);
  });

  test('keeps named pairs and remembers them, and keeps standing ones as far as they are allowed', async () => {
    const group = await mentoring(suite);
    await group.exclude([['d', 'x']]);
    await expect(group.assign({ keep: [['d', 'x']] })).rejects.toMatchObject({ code: 'kept-pair-barred' });
    const first = await group.assign({ keep: [['D', 'x']], overrideRules: true });
    expect(pairsIn(first)).toEqual(['a-x', 'b-y', 'c-y', 'd-x']);
    expect(first.settings).toEqual({ overrideRules: true, keep: [['d', 'x']] });
    expect((await group.assign(first.settings)).rows).toEqual(first.rows);
    await group.exclude([['d', 'x']], { reason: 'blocked' });
    expect((await group.assignment()).settings!.keep).toEqual([]);

    // With four mentors the even share is 1, which parts nobody.
    await group.import({ right: [30, 50].map((age) => ({ id: `z${age}`, age, offers: 1 })) });
    const second = await group.assign({ keepCurrent: true });
    expect(pairsIn(second)).toEqual(['a-x', 'b-y', 'c-y', 'd-z50']);
    expect(second.rows.map(({ status }) => status)).toEqual(['kept', 'kept', 'kept', 'assigned']);

    const notes: Note[] = [];
    const third = await group.assign({ keepCurrent: true, rightMax: 1, onNote: (note) => notes.push(note) });
    expect(pairsIn(third)).toEqual(['a-x', 'b-z30', 'c-y', 'd-z50']);
    expect(notes).toMatchObject([{ code: 'pairs-not-kept' }]);
  });

  test('overriding the rules excuses a named pair, and no standing one', async () => {
    const group = suite.newGroup();
    const inTown = (town: string, ids: string[]) => ids.map((id) => ({ id, town, age: 20 }));
    const model: Model = { ...BY_AGE, rules: [{ rule: 'same', column: 'town' }] };
    await group.import({ left: inTown('York', ['a', 'b']), right: inTown('York', ['x']), model });
    expect(pairsIn(await group.assign())).toEqual(['a-x', 'b-x']);
    await group.import({ left: inTown('Bath', ['a', 'b']) });
    const next = await group.assign({ keepCurrent: true, keep: [['a', 'x']], overrideRules: true });
    expect(pairsIn(next)).toEqual(['a-x', 'b-']);
  });

  test('a run that fails or is stopped leaves the last one, and no value outlasts its node', async () => {
    const [group, database] = [await mentoring(suite), await connect()];
    await group.putNode('w', { age: 30, offers: 'heaps', least: 4321 }, { side: 'right' });
    await group.cycle();
    const made = await group.assign({ rightMax: 5000, rightMin: 'least' });
    expect(made.summary.unmetMinimums).toMatchObject([{ referenceId: 'w', minimum: 4321 }]);

    const stop = new AbortController();
    const stopped = group.assign({ signal: stop.signal, onProgress: ({ stage }) => stage === 'save' && stop.abort() });
    await expect(stopped).rejects.toMatchObject({ name: 'AbortError' });
    await expect(group.assign({ with: ['nothing'] })).rejects.toMatchObject({ code: 'no-such-column' });
    await expect(group.assign({ rightMax: 'offers' })).rejects.toMatchObject({ code: 'bad-capacity' });
    const error = { code: 'bad-capacity', message: expect.stringContaining('heaps') };
    expect(await group.assignment()).toMatchObject({ ...made, run: { status: 'failed', error } });

    await group.removeNodes(['w'], { side: 'right' });
    expect((await group.assignment()).summary!.unmetMinimums).toEqual([]);
    await group.cycle();
    const { rows } = await database.query('select words, redacted_words, summary from matchloom.assignment_runs');
    expect(JSON.stringify(rows)).not.toMatch(/heaps|4321/);
  });

  test('a stored model cannot have a file read', async () => {
    const [group, database] = [await mentoring(suite), await connect()];
    const model = JSON.stringify({ ...BY_AGE, assign: { keep: 'package.json' } });
    await database.query('update matchloom.groups set model = $1::text::json where name = $2', [model, group.name]);
    await expect(group.assign()).rejects.toMatchObject({ code: 'bad-model' });
  });

  test('in ten rounds of 201 people nobody is alone, and no two meet twice', async () => {
    const group = suite.newGroup();
    await group.import({
      left: crowd(201),
      model: { ...MODEL, threshold: 0, fields: [{ column: 'age', compare: 'number', scale: 99 }] },
    });
    const rounds = [];
    for (let round = 1; round <= 10; round++) rounds.push(await group.assign({ odd: 'trio', round: `week ${round}` }));
    for (const { rows } of rounds) {
      expect(rows.map(({ status }) => status)).toEqual(Array(204).fill('assigned'));
      expect(new Set(rows.map(({ referenceId }) => referenceId)).size).toBe(201);
    }
    expect(new Set(rounds.flatMap(pairsIn)).size).toBe(2040);
    expect(await group.status()).toMatchObject({ exclusions: 1020 });

    expect(await group.assign({ round: 'week 3' })).toEqual(rounds[2]);
    expect(await group.assignment()).toMatchObject(rounds[9]);
    await expect(group.assignment({ round: 'week 11' })).rejects.toMatchObject({ code: 'no-such-round' });
  });

  test('runs at once take turns, a round can be filled up, and a trio that loses one is a pair', async () => {
    const group = suite.newGroup();
    await group.import({ left: MENTEES, model: BY_AGE });
    const rounds = await Promise.all(['1', '1', '2'].map((round) => group.assign({ round })));
    expect(rounds[0]).toEqual(rounds[1]);
    expect(new Set(rounds.flatMap(pairsIn)).size).toBe(8);

    const before = pairsIn(await group.assignment());
    await group.putNode('e', { age: 35 });
    const filled = await group.assign({ keepCurrent: true, odd: 'trio' });
    expect(pairsIn(filled)).toEqual(expect.arrayContaining(before));
    expect(filled.rows).toHaveLength(8);
    await group.removeNodes(['e']);
    expect(pairsIn(await group.assignment())).toEqual(before);
    const file = Buffer.concat(await all(group.exportAssignment({ with: ['name'] }))).toString();
    expect(file).toMatch(/^reference_id,matched_reference_id,compatibility_score,status,reason,name,matched_name\na,/);
  });
});
