import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

/** Fastify's own dependency. Its later versions bring in a `cookie` that wants Node 22. */
const HELD_BACK = ['light-my-request'];

test('the dependencies are the packages that the built code imports', () => {
  const imported = readdirSync('dist', { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.js') && !name.startsWith('console'))
    .flatMap((name) => [
      ...readFileSync(`dist/${name}`, 'utf8').matchAll(
        /(?:^(?:import|export) [^;]*?from |\b(?:import|require|url\))\()['"]((?:@[\w-]+\/)?[\w-]+)['"/]/gm,
      ),
    ])
    .map(([, name]) => name);
  expect(new Set([...imported, ...HELD_BACK])).toEqual(new Set(Object.keys(dependencies)));
});

test('the lock file names no registry', () => {
  expect(readFileSync('package-lock.json', 'utf8')).not.toContain('"resolved"');
});
