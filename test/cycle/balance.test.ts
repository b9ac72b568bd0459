import { expect, test } from 'vitest';
import { match, type Model, type Note, type Progress } from '../../src/index.js';
import { describeOnPostgres } from '../support/databases.js';
import { inventRows } from '../support/invented-rows.js';
import { type Row, storeForSuite, TestGroup } from './test-group.js';

const MODEL = {
  topK: 5,
  balance: 1,
  fields: [
    { column: 'tags', compare: 'list' },
    { column: 'age', compare: 'number', scale: 20 },
    { column: 'range', compare: 'boost', from: 5, to: 80 },
  ],
} satisfies Model;

const crowd = (seed: number, size = 120): Row[] => inventRows(seed, size, { variety: 30 });

describeOnPostgres('a balanced group', (databases) => {
  const store = storeForSuite(databases);

  const allowances = async (group: TestGroup) =>
    Object.fromEntries(
      (await group.sql('select * from matchloom.taken_nodes where group_id = $1 and allowance is not null')).map(
        (node) => [node.reference_id, node.allowance],
      ),
    );

  test.each(['symmetric', 'bipartite'] as const)(
    'first has the lists of files, on two workers: %s',
    async (matchType) => {
      const right = matchType === 'bipartite' ? crowd(2, 70) : undefined;
      const model = { ...MODEL, matchType, fields: MODEL.fields.slice(0, 2) };
      const group = await TestGroup.create(store, model, crowd(1).reverse());
      await group.put(right ?? [], 'right');
      await group.exclude('n0', 'n1');
      const stages = new Set<Progress['stage']>();
      const parts = group.parts({ chunkSize: 30 }, { shareChunks: group.sharedWithWorker(), fitsOnThread: !right });
      await group.cycle({ onProgress: ({ stage }) => stages.add(stage) }, parts);
      expect(stages).toContain('balance');

      for (const side of right ? (['left', 'right'] as const) : (['left'] as const)) {
        const lists = await match({ left: crowd(1), right, model, side, exclude: [['n0', 'n1']] });
        const rows = lists.flatMap(({ referenceId, matches }) =>
          matches.map((entry) => [referenceId, entry.referenceId, entry.score, entry.rank].join()),
        );
        expect((await group.lists())[side].map(String).sort()).toEqual(rows.sort());
      }
      expect(await group.library().verify()).toMatchObject({ ok: true });
    },
  );

  test('keeps allowances through updates, forgets those of deleted nodes, and repairs as a full cycle would', async () => {
    const group = await TestGroup.create(store, MODEL, [...crowd(3), { id: 'bare' }]);
    const [warm, behind] = [group.parts(), group.parts()];
    await group.cycle({}, warm);
    await group.library(behind).verify({ sample: 1 });
    const { n2, ...kept } = await allowances(group);
    expect(new Set([n2, ...Object.values(kept)]).size).toBeGreaterThan(50);

    const others = crowd(4);
    const edits = [
      () => group.put([others[1], { ...others[5], id: 'new' }]),
      () => group.remove('n2'),
      () => group.put([crowd(3)[2]]),
    ];
    for (const [step, edit] of edits.entries()) {
      await edit();
      const repair = await group.cycle({}, step === 1 ? group.parts() : warm);
      expect(repair).toMatchObject({ kind: 'incremental', notes: [] });
      expect(repair.listsSearched).toBeLessThan(10);
    }
    expect(await allowances(group)).toEqual(kept);
    expect(await group.library(behind).verify()).toMatchObject({ ok: true });
    expect(await group.cycle({ full: true })).toMatchObject({ listsWritten: 0 });

    await group.setModel({ ...MODEL, balance: 0 });
    await group.cycle({}, warm);
    expect(await allowances(group)).toEqual({});
    expect(await group.lists()).toEqual(await group.bruteForce());
  });

  test('sees a refit that gives a returned node its old allowance', async () => {
    const group = await TestGroup.create(store, MODEL, crowd(5, 60));
    const reader = group.library();
    await group.cycle();
    await group.remove('n2');
    await group.cycle();
    await group.put([crowd(5, 60)[2]]);
    await group.cycle();
    await reader.verify({ sample: 1 });
    await group.cycle({ refit: true });
    expect(await reader.verify()).toMatchObject({ ok: true });
  });

  test('keeps the published allowances while a refit fails', async () => {
    const group = await TestGroup.create(store, MODEL, crowd(6, 60));
    await group.cycle();
    await group.put(crowd(7, 30));
    const onStep = (step: string) => step === 'publish' && Promise.reject(new Error('planted'));
    const failing = group.parts({}, { shareChunks: group.sharedWithWorker(), onStep });
    await expect(group.cycle({ refit: true }, failing)).rejects.toThrow('planted');
    expect(await group.library().verify()).toMatchObject({ ok: true });
  });

  test("explains the balance's share, and takes no user's column for an allowance", async () => {
    const own = { '(allowance)': 1, allowance: 1, '\\u0000allowance': 1 };
    const plain = await TestGroup.create(store, MODEL, crowd(8, 60));
    const group = await TestGroup.create(
      store,
      MODEL,
      crowd(8, 60).map((row) => ({ ...row, ...own })),
    );
    const library = group.library();
    for (const each of [plain, group]) await each.cycle();
    expect(await group.lists()).toEqual(await plain.lists());
    expect(Object.keys((await plain.library().getNode('n0')).metadata).join()).not.toMatch(/allowance/);

    const stored = await allowances(group);
    const { matches } = await library.matches('n0', { explain: true });
    expect(matches).toHaveLength(5);
    for (const { referenceId, score, fields = [] } of matches) {
      expect(fields.reduce((sum, { share }) => sum + share, 0)).toBeCloseTo(score, 5);
      const partnerValues = { '(allowance)': String(stored[referenceId] / 1e5) };
      expect(fields.at(-1)).toMatchObject({ label: 'balance', partnerValues });
    }

    const { id: _, ...visitor } = crowd(9, 1)[0];
    const found = await library.search(visitor);
    expect(await library.search({ ...visitor, ...own, '\0allowance': 1 })).toEqual(found);
    // A partner with a change pending has its allowance still, and a new node is as neutral as a visitor.
    await group.put([{ ...crowd(8, 60).find(({ id }) => id === found[0].referenceId)!, unread: 1 }]);
    expect(await library.search(visitor)).toEqual(found);
    await group.put([{ ...visitor, ...own, id: 'new' }]);
    await group.cycle();
    expect((await library.matches('new')).matches).toEqual(found);

    const notes: Note[] = [];
    await library.preview('n0', MODEL, { onNote: (note) => notes.push(note) });
    expect(notes.map(({ code }) => code)).toContain('balance-not-fitted');
    expect((await library.describeModel()).model).toMatchObject({ balance: 1, fields: MODEL.fields });
  });
});
