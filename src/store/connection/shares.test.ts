import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Shares } from './shares.js';

/** Each letter asks once, as the domain of that name. */
async function ask(size: number, domains: string) {
  const shares = new Shares(size, 600);
  const stop = new AbortController();
  const held: { domain: string; handBack: () => void }[] = [];
  for (const domain of domains)
    shares.take({ domain, signal: stop.signal }).then(
      (handBack) => held.push({ domain, handBack }),
      () => {},
    );
  await setImmediate();
  return { held, stop, served: () => held.map(({ domain }) => domain).join('') };
}

test('each greedy domain leaves half of the free connections to the others', async () => {
  const { served, stop } = await ask(10, 'aaaaaabbbbccd');
  expect(served()).toBe('aaaaabbbcd');
  stop.abort();
});

test('domains that wait for one connection get it round robin', async () => {
  const { served, held } = await ask(1, 'aaaabbc');
  for (const { handBack } of held) {
    handBack();
    await setImmediate();
  }
  expect(served()).toBe('aabcaba');
});

test('one that has given up is not served', async () => {
  const { served, held, stop } = await ask(1, 'ab');
  stop.abort();
  held[0].handBack();
  await setImmediate();
  expect(served()).toBe('a');
});
