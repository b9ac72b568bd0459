import fc from 'fast-check';
import { expect, test } from 'vitest';
import { match, type Model } from '../../src/index.js';
import { MODELS, people, PLAIN } from '../cycle/people.js';
import { storeForSuite, TestGroup } from '../cycle/test-group.js';
import { describeOnPostgres } from '../support/databases.js';

const idsOf = (matches: { referenceId: string }[]) => matches.map(({ referenceId }) => referenceId);

describeOnPostgres('reads of live nodes', (databases) => {
  const store = storeForSuite(databases);

  /** Published, and then with nodes changed, added and removed, and exclusions added and lifted. */
  async function withPending(model: Model, seed: number) {
    const group = await TestGroup.create(store, model, people(20, seed));
    const side = model.matchType === 'bipartite' ? 'right' : 'left';
    if (side === 'right') await group.put(people(20, seed + 1), side);
    await group.exclude('n0', 'n5');
    const parts = group.parts();
    await group.cycle({}, parts);
    await group.put(
      people(24, seed + 2).filter((_, n) => n % 3 === 1 || n >= 20),
      side,
    );
    await group.remove('n6', side);
    await group.allow('n0', 'n5');
    await group.exclude('n0', 'n4');
    await group.exclude('n2', 'n1');
    return { group, parts, library: group.library(parts) };
  }

  const models = [...MODELS, { ...MODELS[4], matchType: 'bipartite' } as Model];
  test.each(models.map((model, seed) => [seed, model] as const))(
    'rank and count partners as brute force does, with changes pending: model %i',
    async (seed, model) => {
      const { group, library } = await withPending({ ...model, topK: 1 }, seed);
      group.model = { ...model, topK: 1000 };
      const { left } = (await group.bruteForce()) as { left: [string, string, number, number][] };
      let ranked = 0;
      for (const id of ['n0', 'n1', 'n2', 'n7']) {
        const expected = left.filter(([owner]) => owner === id);
        const { partners, byRule, excluded, belowThreshold } = await library.explainEmpty(id);
        const barred = byRule.reduce((sum, { count }) => sum + count, excluded + belowThreshold);
        expect([partners, partners - barred]).toEqual([model.matchType ? 23 : 22, expected.length]);
        for (const [, other, score, rank] of expected.slice(0, 8)) {
          const pair = await library.explain(id, other);
          if (pair.verdict === 'listed') continue;
          expect([pair.score, pair.rank]).toEqual([score, rank]);
          ranked++;
        }
      }
      expect(ranked).toBeGreaterThan(3);
      expect((await library.explain('n0', 'n4')).excluded).toBe(true);
      const previewed = await library.preview('n1', group.model);
      expect(previewed.map(({ referenceId, score, rank }) => ['n1', referenceId, score, rank])).toEqual(
        left.filter(([owner]) => owner === 'n1'),
      );
    },
  );

  test('search finds before a cycle what it finds after it, and leaves the cached snapshot as it was', async () => {
    const model: Model = { ...MODELS[4], topK: 9, fields: [...PLAIN.fields!, { column: 'about', compare: 'text' }] };
    const { group, parts, library } = await withPending(model, 1);
    const cached = async () => {
      const kept = (await parts.snapshots.take(group.id))!;
      parts.snapshots.keep(group.id, kept);
      const { nodes, encoded } = kept.snapshot;
      const values = encoded.inputs.map((input) => Object.values(input.values()).map(String));
      return { kept, view: kept.snapshot.view('left'), held: JSON.stringify([nodes.left.ids, values]) };
    };
    const visitors = fc
      .sample(fc.constantFrom('Oslo', 'Atlantis'), { numRuns: 8, seed: 1 })
      .map((city, n) => ({ ...people(8, 9)[n], city, tags: 'a|c|unheard', about: 'long unheard walks' }));
    const searchAll = () => Promise.all(visitors.map((visitor) => library.search(visitor, { explain: true })));

    const before = await cached();
    const found = await searchAll();
    await library.explainEmpty('n1');
    await library.preview('n1', PLAIN);
    const after = await cached();
    expect([after.kept === before.kept, after.view === before.view, after.held]).toEqual([true, true, before.held]);

    expect(idsOf(found.flat())).toEqual(expect.arrayContaining(['n4', 'n5', 'n22']));
    await group.cycle({}, parts);
    expect(await searchAll()).toEqual(found);
  });

  test('a key with a combining accent is the column café in match, in a stored group and in a search', async () => {
    const model: Model = { id: 'id', fields: [{ column: 'caf\u00e9', compare: 'category' }] };
    const rows = ['a', 'b'].map((id) => ({ id, 'cafe\u0301': 'Central' }));
    const scored = [{ referenceId: 'b', score: 1, rank: 1 }];
    const lists = await match({ left: rows, model });
    expect(lists[0].matches).toEqual(scored);

    const group = await TestGroup.create(store, model, rows);
    await group.cycle();
    expect((await group.library().matches('a')).matches).toEqual(scored);
    await group.put([{ id: 'c', 'caf\u00e9': 'Central' }]);
    for (const key of ['cafe\u0301', 'caf\u00e9'])
      expect(idsOf(await group.library().search({ [key]: 'Central' })).sort()).toEqual(['a', 'b', 'c']);
    await group.cycle();
    const repaired = await group.lists();
    expect(idsOf((await group.library().matches('c')).matches).sort()).toEqual(['a', 'b']);
    // Now the fit itself meets both spellings.
    await group.cycle({ refit: true });
    expect(await group.lists()).toEqual(repaired);
    await group.cycle({ full: true });
    expect(await group.lists()).toEqual(repaired);
  });

  test('a preview stops when its caller leaves, and passes on the errors of its thread', async () => {
    const library = (await TestGroup.create(store, PLAIN, people(20))).library();
    const leaver = new AbortController();
    const draft: Model = { fields: [...PLAIN.fields!, { column: 'lacking', compare: 'category' }] };
    const left = library.preview('n1', draft, { signal: leaver.signal, onNote: () => leaver.abort(new Error('left')) });
    await expect(left).rejects.toThrow('left');
    await expect(library.preview('nobody', PLAIN)).rejects.toMatchObject({
      name: 'NotFoundError',
      code: 'no-such-node',
    });
    expect(await library.preview('n1', PLAIN)).toHaveLength(3);
  });
});
