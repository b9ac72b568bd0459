import { expect, test } from 'vitest';
import { joinCycle } from '../../src/cycle/sharing/join-cycle.js';
import type { ShareChunks } from '../../src/cycle/sharing/offer-chunks.js';
import type { Group } from '../../src/index.js';
import type { Model } from '../../src/model/model.js';
import { bruteForce } from '../support/brute-force.js';
import { describeOnPostgres } from '../support/databases.js';
import { MODELS, people, PLAIN } from './people.js';
import { storeForSuite, TestGroup, type Row } from './test-group.js';

async function firstMissed(group: Group, left: Row[], model: Model) {
  for (const { id } of left.slice(0, 100)) {
    const listed = (await group.matches(id)).matches.map(({ referenceId }) => referenceId);
    const missed = bruteForce({ left, model, owners: [id] }).find(([, partner]) => !listed.includes(partner));
    if (missed) return { id, partner: missed[1], rank: missed[3] };
  }
  throw new Error('LSH missed nothing.');
}

describeOnPostgres('a group that is searched by LSH', (databases) => {
  const store = storeForSuite(databases);

  test('records a recall that verify confirms, owns up to a miss, is repeatable across workers, and gives a changed node its exact list', async () => {
    const model: Model = { topK: 5, fields: [...PLAIN.fields!, ...MODELS[3].fields!], search: 'lsh', recall: 0.5 };
    const rows = people(20_000);
    const group = await TestGroup.create(store, model, rows);
    const parts = group.parts();
    const { search, recall } = await group.cycle({}, parts);
    expect(search).toBe('lsh');
    expect(recall).toBeGreaterThan(0.4);

    const library = group.library(parts);
    const verified = await library.verify({ sample: 100 });
    expect(verified).toMatchObject({ ok: true, search: 'lsh', checked: 100 });
    expect(verified.recall).toBeLessThan(1);
    expect(Math.abs(verified.recall - recall!)).toBeLessThan(0.15);

    const missed = await firstMissed(library, rows, model);
    expect(await library.explain(missed.id, missed.partner)).toMatchObject({
      verdict: 'approximate',
      rank: missed.rank,
    });

    const shareChunks: ShareChunks = async (shared) => {
      const worker = await joinCycle(await shared.ticket(), group.parts({ threads: 1 }));
      await worker.stage(0);
      await worker.leave();
    };
    expect((await group.cycle({ full: true }, { ...parts, shareChunks })).listsWritten).toBe(0);

    rows[7] = { ...people(1, 2)[0], id: 'n7' };
    await group.put([rows[7]]);
    expect(await group.cycle({}, parts)).toMatchObject({ kind: 'incremental', search, recall });
    const list = await group.sql(
      `select reference_id, matched_reference_id, compatibility_score, rank from matchloom.potential_matches
       where (group_id, side, reference_id) = ($1, 'left', 'n7') order by rank`,
    );
    expect(list.map(Object.values)).toEqual(bruteForce({ left: rows, model, owners: ['n7'] }));
  });
});
