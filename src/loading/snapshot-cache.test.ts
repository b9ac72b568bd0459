import { expect, test } from 'vitest';
import type { LoadedGroup } from './loaded-group.js';
import { SnapshotCache } from './snapshot-cache.js';

const groupOf = (byteLength: number) =>
  ({
    snapshot: { byteLength, setExclusions: () => [].values(), nodes: { left: { size: 0 }, right: { size: 0 } } },
  }) as LoadedGroup;

test('drops the groups used longest ago to stay within its budget, and keeps none that is over it', async () => {
  const cache = new SnapshotCache(100);
  for (const name of ['a', 'b']) cache.keep(name, groupOf(40));
  cache.keep('a', (await cache.take('a'))!);
  cache.keep('c', groupOf(40));
  cache.keep('huge', groupOf(101));
  expect(cache.byteLength).toBe(80);
  const found = await Promise.all(['a', 'b', 'c', 'huge'].map((name) => cache.take(name)));
  expect(found.map(Boolean)).toEqual([true, false, true, false]);
});

test('lends a group to one user at a time, also after a failure', async () => {
  const cache = new SnapshotCache(100);
  const group = groupOf(1);
  const first = cache.lend('a', async () => {
    await new Promise(setImmediate);
    cache.keep('a', group);
    throw new Error('failed');
  });
  const second = cache.take('a');
  await expect(first).rejects.toThrow('failed');
  expect(await second).toBe(group);
  expect(await cache.take('a')).toBeUndefined();
});
