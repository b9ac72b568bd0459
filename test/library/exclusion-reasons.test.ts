import { expect, test } from 'vitest';
import type { Note } from '../../src/index.js';
import { describeOnPostgres } from '../support/databases.js';
import { idsOf, MODEL, openForSuite } from './invented.js';

describeOnPostgres('the reasons of exclusions', (databases) => {
  const suite = openForSuite(databases);
  const PAIR = [['a', 'b']] as const;

  test.each([false, true])('a pair is barred until its last reason is lifted (full cycles: %s)', async (full) => {
    const group = await suite.members();
    const partners = async () => idsOf((await group.matches('a')).matches);
    for (const reason of ['met', 'blocked']) expect(await group.exclude(PAIR, { reason })).toEqual({ changed: 1 });
    expect(await group.exclude(PAIR, { reason: 'met' })).toEqual({ changed: 0 });
    expect(await group.status()).toMatchObject({ exclusions: 1 });
    expect(await group.cycle({ full })).toMatchObject({ exclusionsChanged: 1 });

    const notes: Note[] = [];
    expect(await group.allow(PAIR, { onNote: (note) => notes.push(note) })).toEqual({ changed: 0 });
    expect(notes).toMatchObject([{ code: 'still-excluded' }]);
    expect(await group.allow([['b', 'a']], { reason: 'met' })).toEqual({ changed: 1 });
    expect(await group.cycle({ full })).toMatchObject({ exclusionsChanged: 0 });
    expect(await partners()).toEqual(['c', 'd']);

    await group.allow(PAIR, { reason: 'blocked' });
    await group.cycle({ full });
    expect(await partners()).toEqual(['b', 'c', 'd']);
    await expect(group.exclude(PAIR, { reason: 'x'.repeat(513) })).rejects.toMatchObject({ code: 'bad-argument' });
  });

  test('each reason follows a node that changes sides', async () => {
    const group = suite.newGroup();
    const row = (id: string, role: string) => ({ id, role, club: 'chess', age: 30 });
    const partition = { column: 'role', left: 'mentee', right: 'mentor' };
    await group.import({ left: [row('a', 'mentee'), row('b', 'mentor')], model: { ...MODEL, partition } });
    for (const reason of ['met', 'blocked']) await group.exclude(PAIR, { reason });
    await group.putNode('a', row('a', 'mentor'));
    for (const reason of ['met', 'blocked'])
      expect(await group.allow([['b', 'a']], { reason })).toEqual({ changed: 1 });
  });
});
