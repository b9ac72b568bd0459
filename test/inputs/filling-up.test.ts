import { expect, onTestFinished, test } from 'vitest';
import { open } from '../../src/index.js';
import { describeOnPostgres } from '../support/databases.js';

describeOnPostgres('a stored group that has nothing to score yet', (databases) => {
  test('lists nobody, says why, and is matched once the answers come', async () => {
    const loom = await open({ ...(await databases.create()), threads: 1 });
    onTestFinished(() => loom.close());
    const group = loom.group('sign-ups');
    const listed = async () => {
      const pairs: string[] = [];
      for await (const { referenceId, matches } of group.export())
        pairs.push(...matches.map((match) => `${referenceId}-${match.referenceId}`));
      return pairs.sort();
    };

    await group.import({ left: [{ id: 'a', email: 'a@example.org' }] });
    await group.cycle();
    for (const id of ['b', 'c']) await group.putNode(id, { email: `${id}@example.org` });
    await expect(group.cycle()).rejects.toMatchObject({ code: 'nothing-to-score' });
    expect(await listed()).toEqual([]);

    for (const [id, club] of Object.entries({ a: 'chess', b: 'choir', c: 'chess' })) await group.putNode(id, { club });
    await group.cycle();
    expect(await listed()).toEqual(['a-c', 'c-a']);
  });
});
