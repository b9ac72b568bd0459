import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { builtFile } from '../../src/core/built-file.js';

/** All that a built file reaches by static imports: files by their paths, packages by their names. */
function reachedFrom(file: string, extension: string, reached = new Set([file])): Set<string> {
  for (const [, name] of readFileSync(file, 'utf8').matchAll(/^(?:import|export) [^;]*?from ['"](.+?)['"];/gm)) {
    const isFile = name.startsWith('.');
    const next = isFile ? resolve(dirname(file), name.replace(/\.js$/, extension)) : name;
    if (!reached.has(next) && reached.add(next) && isFile) reachedFrom(next, extension, reached);
  }
  return reached;
}

test('the manual names exactly what is exported', () => {
  const exported = [
    ...readFileSync('src/index.ts', 'utf8').matchAll(/^export (?:type )?\{([^}]+)\}|^export async function\*? (\w+)/gm),
  ];
  const names = exported.flatMap(([, list, name]) => (list ?? name).match(/\w+/g)!);
  const section = readFileSync('docs/library.md', 'utf8').split('\n## Exports\n')[1];
  expect([...section.matchAll(/`(\w+)`/g)].map(([, name]) => name).sort()).toEqual(names.sort());
});

test('the public types need no other package, and hold nothing internal', () => {
  const reached = [...reachedFrom(builtFile('index.js').replace(/\.js$/, '.d.ts'), '.d.ts')];
  expect(reached.length).toBeGreaterThan(10);
  expect(
    reached.filter((name) => !name.endsWith('.d.ts') || /\/stored?\/|\/runs\./.test(name.split('dist').at(-1)!)),
  ).toEqual([]);
});

test('the library and `match` load no database', () => {
  const reached = ['index.js', 'library/match.js']
    .flatMap((file) => [...reachedFrom(builtFile(file), '.js')])
    .map((name) => name.split('dist').at(-1)!);
  expect(reached).toContain('/search/search.js');
  expect(reached.filter((name) => /^\/(store|cycle)\/|^(pg|lmdb|zod|@electric)/.test(name))).toEqual([]);
});

test('opening the stored groups loads nothing that a small cycle can do without', () => {
  const reached = [...reachedFrom(builtFile('library/open.js'), '.js')].map((name) => name.split('dist').at(-1)!);
  expect(reached).toContain('/cycle/run-cycle.js');
  expect(reached.filter((name) => /read-table|infer|^\/jobs\/|^(lmdb|zod|piscina|@electric)/.test(name))).toEqual([]);
});
