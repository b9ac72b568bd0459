import { expect, test } from 'vitest';
import { LimitError, match, type Model, NotFoundError } from '../../src/index.js';
import { describeOnBothDatabases } from '../support/databases.js';
import { all, crowd, csv, idsOf, inByteOrder, MEMBERS, MODEL, noteTaker, openForSuite } from './invented.js';

describeOnBothDatabases('import', (databases) => {
  const suite = openForSuite(databases);

  test('then cycle and export give what match gives, over several pages, in the byte order of ids', async () => {
    const [group, options] = [suite.newGroup(), { left: crowd(2100), overrides: { topK: 3 } }];
    expect(await group.import(options)).toMatchObject({ created: true, added: 2100 });
    const cycle = await group.cycle();
    expect(await all(group.export())).toEqual(inByteOrder(await match(options)));
    expect(cycle).toMatchObject({ kind: 'full', summary: await group.summary() });
  });

  test('splits one table by a partition, and lists both sides', async () => {
    const left = crowd(40).map((row, index) => ({ ...row, role: ['mentee', 'mentor', 'staff'][index % 3] }));
    const model = { ...MODEL, partition: { column: 'role', left: 'mentee', right: 'mentor' } };
    const group = suite.newGroup();
    await group.import({ left, model });
    await group.cycle();
    for (const side of ['left', 'right'] as const) {
      expect(await all(group.export({ side }))).toEqual(inByteOrder(await match({ left, model, side })));
    }
    const nodes = ['Mentor', 'staff'].map((role) => ({ referenceId: role, metadata: { role } }));
    expect(await group.import({ left: nodes })).toMatchObject({ added: 1 });
    expect(await group.getNode('Mentor', { side: 'right' })).toMatchObject({ side: 'right' });
  });

  test('stores cells as typed, without the id, and counts what changed', async () => {
    const group = suite.newGroup();
    await group.import({ left: csv('id,zone,note', '007,0420,"a ""b"" \\ c"', 'x,1,y') });
    expect((await group.getNode('007')).metadata).toEqual({ zone: '0420', note: 'a "b" \\ c' });
    expect(await group.import({ left: csv('id,zone,note', '007,420,', 'x,1,y', '__proto__,2,z') })).toEqual({
      created: false,
      modelChanged: false,
      added: 1,
      updated: 1,
      unchanged: 1,
      deleted: 0,
    });
    expect((await group.getNode('007')).metadata).toEqual({ zone: '420' });
  });

  test('warns of a table that lacks a column which the model reads', async () => {
    const [group, notes] = [await suite.members(), noteTaker()];
    await group.import({ left: csv('id,Club', 'f,chess'), ...notes });
    expect(notes.text()).toMatch(/^The left table has no column "age".*$/);
  });

  test('leaves the model alone unless told, and the same again is no change', async () => {
    const group = await suite.members({ topK: 2 });
    await group.import({ left: MEMBERS });
    expect(await group.import({ left: MEMBERS, model: { topK: 2, ...MODEL } })).toMatchObject({ modelChanged: false });
    expect(await group.status()).toMatchObject({ fresh: true, pendingChanges: 0 });

    expect(await group.import({ left: MEMBERS, overrides: { threshold: 0.5 } })).toMatchObject({ modelChanged: true });
    expect(await group.status()).toMatchObject({ fresh: false, model: { ...MODEL, topK: 2, threshold: 0.5 } });
    expect(await group.cycle()).toMatchObject({ kind: 'full' });
  });

  test('stores nothing if the model, a cell or a node is refused, or it is stopped', async () => {
    const group = suite.newGroup();
    const wrong: Model = { fields: [{ column: 'clubs', compare: 'category' }] };
    await expect(group.import({ left: MEMBERS, model: wrong })).rejects.toThrow(/clubs/);
    await expect(group.import({ left: csv('id,club,age', 'a,x,old'), model: MODEL, strict: true })).rejects.toThrow(
      /old/,
    );
    // Within the limit as a row, and past it once its characters are escaped.
    await expect(group.import({ left: [...MEMBERS, { id: 'f', club: '\x01'.repeat(200_000) }] })).rejects.toThrow(
      LimitError,
    );
    const stop = new AbortController();
    await expect(
      group.import({
        left: MEMBERS,
        signal: stop.signal,
        onProgress: ({ stage }) => stage === 'save' && stop.abort(new Error('enough')),
      }),
    ).rejects.toThrow('enough');
    await expect(group.status()).rejects.toThrow(NotFoundError);

    const stored = await suite.members();
    await expect(stored.import({ left: crowd(3), model: wrong })).rejects.toThrow(/clubs/);
    await expect(stored.import({ left: csv('id,age', 'f,old'), strict: true })).rejects.toThrow(/old/);
    expect(await stored.status()).toMatchObject({ fresh: true, model: MODEL, nodes: { left: 5 } });
  });

  test('replace deletes what the tables lack, on their sides only, and asks before most of one goes', async () => {
    const group = suite.newGroup();
    await group.import({ left: MEMBERS, right: MEMBERS, model: MODEL });
    expect(await group.import({ left: MEMBERS.slice(0, 4), replace: true })).toMatchObject({ deleted: 1 });

    const most = { left: MEMBERS.slice(0, 1), replace: true };
    await expect(group.import(most)).rejects.toThrow(/3 of the 4 left nodes/);
    await expect(group.import({ ...most, confirm: () => false })).rejects.toThrow(/not confirmed/);
    // The question is asked outside the transaction, so the database answers meanwhile.
    const confirm = async ({ of }: { of: number }): Promise<boolean> => (await group.status()).nodes.left === of;
    expect(await group.import({ ...most, confirm })).toMatchObject({ deleted: 3 });
    expect((await group.status()).nodes).toEqual({ left: 1, right: 5 });
  });

  test('a table without ids is only taken by an empty side, or with replace', async () => {
    const [group, left] = [suite.newGroup(), csv('club,age', 'chess,30', 'chess,31')];
    await group.import({ left });
    expect(idsOf((await group.nodes()).items)).toEqual(['1', '2']);
    await expect(group.import({ left })).rejects.toMatchObject({ code: 'id-column-needed' });
    expect(await group.import({ left, replace: true })).toMatchObject({ unchanged: 2 });
    expect(await group.import({ right: left })).toMatchObject({ added: 2 });
  });

  test('remembers the id column, where a small table would suggest another', async () => {
    const group = suite.newGroup();
    await group.import({ left: csv('club_id,ticket_id,age', '1,t1,30', '1,t2,31', '2,t3,32') });
    expect(await group.import({ left: csv('club_id,ticket_id,age', '2,t1,40') })).toMatchObject({
      added: 0,
      updated: 1,
    });
  });

  test('a symmetric group refuses right nodes, until its model says otherwise', async () => {
    const group = await suite.members();
    await expect(group.import({ right: MEMBERS })).rejects.toThrow(/symmetric/);
    await expect(group.putNode('x', {}, { side: 'right' })).rejects.toThrow(/symmetric/);
    await group.import({ right: MEMBERS, model: { ...MODEL, matchType: 'bipartite' } });
    await group.cycle();
    expect((await group.matches('e', { side: 'right' })).matches).toEqual([{ referenceId: 'e', score: 1, rank: 1 }]);
  });

  test('a right table with only a header makes the group bipartite, with no matches', async () => {
    const [group, notes] = [suite.newGroup(), noteTaker()];
    await group.import({ left: MEMBERS, right: csv('id,club,age'), model: MODEL, ...notes });
    await group.cycle();
    expect(notes.text()).toMatch(/no rows/);
    expect(await group.summary()).toMatchObject({ lists: 5, matches: 0 });
  });
});
