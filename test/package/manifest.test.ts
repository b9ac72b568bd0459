import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

const { dependencies, files } = JSON.parse(readFileSync('package.json', 'utf8'));

/** Fastify's own dependency. Its later versions bring in a `cookie` that wants Node 22. */
const HELD_BACK = ['light-my-request'];

test('the dependencies are the packages that the built code imports', () => {
  const imported = readdirSync('dist', { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.js') && !name.startsWith('console'))
    .flatMap((name) => [
      ...readFileSync(`dist/${name}`, 'utf8').matchAll(
        /(?:^(?:import|export) [^;]*?from |\b(?:import|require|require\.resolve|url\))\()['"]((?:@[\w-]+\/)?[\w-]+)['"/]/gm,
      ),
    ])
    .map(([, name]) => name);
  expect(new Set([...imported, ...HELD_BACK])).toEqual(new Set(Object.keys(dependencies)));
});

test('the package carries all that its README and its docs link to', () => {
  const linked = ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)]
    .filter((page) => page.endsWith('.md'))
    .flatMap((page) =>
      [...readFileSync(page, 'utf8').matchAll(/\]\((?!\w+:)([^)#]+)/g)].map(([, link]) => posix.join(page, '..', link)),
    );
  expect(linked).toContain('docs/cli.md');
  expect([...files, 'README.md', 'LICENSE']).toEqual(expect.arrayContaining(linked.map((path) => path.split('/')[0])));
});

test('the lock file names no registry', () => {
  expect(readFileSync('package-lock.json', 'utf8')).not.toContain('"resolved"');
});
