import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { FairQueue } from './fair-queue.js';

/** Work that has a name, and ends when it is told to. */
function calls(queue: FairQueue) {
  const started: string[] = [];
  const ends = new Map<string, () => void>();
  return {
    started,
    ask: (name: string, signal?: AbortSignal) =>
      queue.run(name[0], signal, () => new Promise<void>((end) => (started.push(name), ends.set(name, end)))),
    end: async (name: string) => {
      await setImmediate();
      ends.get(name)!();
      await setImmediate();
    },
  };
}

test('a domain never takes every place, and domains take turns at a free one', async () => {
  const { started, ask, end } = calls(new FairQueue({ running: 2, runningPerDomain: 1, waitingPerDomain: 9 }));
  for (const name of ['a1', 'a2', 'a3', 'b1', 'b2', 'c1']) void ask(name);
  await end('a1');
  await end('b1');
  await end('c1');
  expect(started).toEqual(['a1', 'b1', 'c1', 'a2', 'b2']);
});

test('refuses the domain that has too many waiting, until one of them leaves', async () => {
  const { started, ask, end } = calls(new FairQueue({ running: 1, runningPerDomain: 1, waitingPerDomain: 1 }));
  const leaver = new AbortController();
  void ask('a1');
  const left = ask('a2', leaver.signal);
  await expect(ask('a3')).rejects.toMatchObject({ code: 'too-busy' });
  void ask('b1');
  leaver.abort(new Error('left'));
  await expect(left).rejects.toThrow('left');
  void ask('a4');
  await end('a1');
  await end('b1');
  expect(started).toEqual(['a1', 'b1', 'a4']);
});
