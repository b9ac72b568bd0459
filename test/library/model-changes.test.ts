import { expect, onTestFinished, test } from 'vitest';
import { resolveSettings } from '../../src/core/settings.js';
import { openCycleParts } from '../../src/cycle/parts.js';
import { runCycle } from '../../src/cycle/run-cycle.js';
import type { Group, Model } from '../../src/index.js';
import { openDatabase } from '../../src/store/open-database.js';
import { CommandLine } from '../cli/command-line.js';
import { expectProblem, startServer } from '../http/test-server.js';
import { describeOnPostgres } from '../support/databases.js';
import { all, listBytes, members, openForSuite } from './invented.js';

/** The scale of the ages and the weights of the words are fitted, so another fit gives other scores. */
const FIRST = {
  fields: [
    { column: 'age', compare: 'number' },
    { column: 'about', compare: 'text' },
  ],
  topK: 12,
} satisfies Model;
const SECOND = { fields: [{ column: 'club', compare: 'category' }], topK: 12 } satisfies Model;
const BY_ROLE = { ...SECOND, partition: { column: 'role', left: 'learner', right: 'coach' } } satisfies Model;

describeOnPostgres('changing a model', (databases) => {
  const suite = openForSuite(databases);

  /** It has grown since its fit, and has exclusions. */
  async function grown(model: Model, group = suite.newGroup()): Promise<Group> {
    await group.import({ left: members(0, 40), model });
    await group.cycle();
    await group.import({ left: members(40, 60) });
    await group.exclude([
      ['m1', 'm3'],
      ['m2', 'm7'],
      ['m9', 'm4'],
    ]);
    await group.cycle();
    return group;
  }

  test.each<[string, Model, Model]>([
    ['a written model', FIRST, SECOND],
    ['an inferred model', {}, SECOND],
    ['a model with balance', { ...FIRST, balance: 1 }, { ...SECOND, balance: 0.5 }],
    ['a model before a partition', { ...FIRST, balance: 1 }, BY_ROLE],
    [
      'a partition',
      { ...BY_ROLE, ...FIRST },
      { ...BY_ROLE, partition: { column: 'role', left: 'coach', right: 'learner' } },
    ],
  ])('a rollback to %s gives its lists byte for byte, and another undoes it', async (_, first, second) => {
    const group = await grown(first);
    const [earlier, { fittedModel, matchType }] = [await listBytes(group), await group.status()];
    const live = async () => [await group.search({ age: 33, about: 'boats moors' }), (await group.assign()).rows];
    const answers = await live();
    await group.setModel(second);
    await group.cycle();
    const later = await listBytes(group);
    expect(later).not.toBe(earlier);

    expect(await group.rollback()).toEqual({ model: first, hasFit: true });
    expect(await group.status()).toMatchObject({ model: first, previousModel: second, fittedModel, fresh: false });
    expect([(await group.status()).matchType, await live()]).toEqual([matchType, answers]);
    await group.cycle();
    expect(await listBytes(group)).toBe(earlier);
    expect((await group.verify()).ok).toBe(true);

    await group.rollback();
    await group.cycle();
    expect(await listBytes(group)).toBe(later);

    // What the rollback saved: the same model, fitted anew.
    await group.setModel(first);
    await group.cycle();
    expect(await listBytes(group)).not.toBe(earlier);
  });

  test('a rollback before any cycle leaves the lists fresh', async () => {
    const group = await grown(FIRST);
    await group.setModel(SECOND);
    expect((await group.status()).fittedModel).toBeNull();
    await group.rollback();
    expect((await group.status()).fresh).toBe(true);
    expect((await group.cycle()).kind).toBe('idle');
  });

  test('a rollback during the cycle of the new model keeps the fit', async () => {
    const group = await grown(FIRST);
    const earlier = await listBytes(group);
    await group.setModel(SECOND);
    const settings = resolveSettings({ ...suite.place, threads: 1 });
    const database = await openDatabase(settings);
    onTestFinished(() => database.close());
    const onStep = (step: string, when: string) => step === 'publish' && when === 'before' && group.rollback();
    await runCycle((await group.status()).id, { ...openCycleParts(database, settings), onStep });
    expect(await listBytes(group)).not.toBe(earlier);
    await group.cycle();
    expect(await listBytes(group)).toBe(earlier);
  });

  test('after a rollback the group is as its twin that never changed, whoever came and went', async () => {
    const [group, twin] = [await grown({ ...FIRST, balance: 1 }), await grown({ ...FIRST, balance: 1 })];
    const onBoth = async (write: (one: Group) => Promise<unknown>) => {
      for (const one of [group, twin]) await write(one).then(() => one.cycle());
    };
    await group.setModel(SECOND);
    await group.cycle();
    await onBoth((one) => one.removeNodes(['m5', 'm6']));
    await onBoth((one) => one.import({ left: members(5, 6) }));
    await group.rollback();
    await group.cycle();
    expect(await listBytes(group)).toBe(await listBytes(twin));
    // Twice the 40 that it was fitted to.
    await onBoth((one) => one.import({ left: members(60, 85) }));
    expect(await listBytes(group)).toBe(await listBytes(twin));
  });

  test('a model that no cycle fitted comes back without a fit, and the first has none before it', async () => {
    const group = suite.newGroup();
    await group.import({ left: members(0, 10), model: FIRST });
    await expect(group.rollback()).rejects.toMatchObject({ code: 'no-previous-model' });
    await group.setModel(SECOND);
    expect(await group.rollback()).toEqual({ model: FIRST, hasFit: false });
    expect((await group.cycle()).status).toBe('published');
  });

  test.each(['no cycle', 'an erasure', 'a refit'])('a rollback undoes a partition, with %s', async (what) => {
    const group = suite.newGroup();
    await group.import({ left: members(0, 12), model: FIRST });
    if (what !== 'no cycle') await group.cycle();
    await group.setModel(BY_ROLE);
    if (what === 'an erasure') await group.removeNodes(['m1'], { erase: true });
    if (what !== 'no cycle') await group.cycle();
    await group.rollback();
    await group.cycle({ refit: what === 'a refit' });
    expect(await group.status()).toMatchObject({ matchType: 'symmetric', nodes: { right: 0 } });
    expect((await group.matches('m0')).matches).not.toEqual([]);

    // A model that does not say keeps the sides of the last fit, and not those of the rollback.
    for (const model of [BY_ROLE, SECOND]) await group.setModel(model).then(() => group.cycle());
    expect((await group.status()).matchType).toBe('bipartite');
  });

  const topTens = async (group: Group) =>
    new Map(
      (await all(group.export({ limit: 10 }))).map((list) => [
        list.referenceId,
        list.matches.map((m) => m.referenceId),
      ]),
    );

  test.each<[string, Model, Model]>([
    ['a strict model', { ...FIRST, balance: 1 }, { ...FIRST, threshold: 0.8 }],
    ['a partition', FIRST, BY_ROLE],
    ['the same model', { ...FIRST, balance: 1 }, { ...FIRST, balance: 1 }],
  ])('a trial of %s stores nothing, and foretells the lists', async (name, first, tried) => {
    const group = await grown(first);
    const [status, before] = [await group.status(), await topTens(group)];
    const trial = await group.tryModel(tried);
    expect(await group.status()).toEqual(status);

    await group.setModel(tried);
    await group.cycle();
    const after = await topTens(group);
    expect(new Map(trial.lists.map((list) => [list.referenceId, list.after]))).toEqual(after);
    for (const list of trial.lists) expect(list.before).toEqual(before.get(list.referenceId));
    const stayed = [...after].map(([id, ids]) => ids.filter((one) => before.get(id)!.includes(one)).length / 10);
    const emptyAfter = [...after.values()].filter((ids) => ids.length === 0).length;
    expect(trial).toMatchObject({ sampled: after.size, nodes: after.size, emptyBefore: 0, emptyAfter });
    expect(trial.topTenKept).toBeCloseTo(stayed.reduce((sum, share) => sum + share) / after.size);
    expect([emptyAfter > 0, trial.topTenKept === 1]).toEqual([name === 'a strict model', name === 'the same model']);
  });

  test('over HTTP and in a terminal', async () => {
    const group = await grown(FIRST, suite.loom.group('club'));
    const server = await startServer(suite.loom);
    onTestFinished(() => server.close());
    const url = `/v1/domains/default/groups/${group.name}`;
    const body = { model: SECOND };

    const tried = await server.send('PUT', `${url}?dryRun=true&sample=7`, { body });
    expect(tried.json).toMatchObject({ sampled: 7, nodes: 60, emptyBefore: 0, notes: [] });
    const misspelt = { model: { fields: [{ column: 'clubb', compare: 'category' }] } };
    expectProblem(await server.send('PUT', `${url}?dryRun=true`, { body: misspelt }), 400, 'clubb');
    expectProblem(await server.send('PUT', `${url}?sample=7`, { body }), 400, 'dryRun');
    expectProblem(await server.send('PUT', `${url}x?dryRun=true`, { body }), 404, 'no group');
    expectProblem(await server.send('POST', `${url}/rollback`), 409, 'no other model');

    const { etag } = (await server.send('GET', url)).headers;
    await server.send('PUT', url, { body });
    expectProblem(await server.send('POST', `${url}/rollback`, { headers: { 'if-match': etag! } }), 412, 'changed');
    const back = await server.send('POST', `${url}/rollback`);
    expect(back).toMatchObject({ headers: { etag }, json: { model: FIRST, previousModel: SECOND } });
    expect(back.json.fittedModel.fields[0].scale).toBeGreaterThan(0);
    expect(server.logged.at(-1)).toContain('model-rolled-back');

    const cli = new CommandLine(suite.place.data, suite.place).write({ 'model.json': JSON.stringify(SECOND) });
    expect(await cli.output('group try club --model model.json')).toMatch(/60 of 60 lists.*0 before, 0 after/s);
    expect(await cli.output('group rollback club')).toContain('It has no fit');
  });
});
