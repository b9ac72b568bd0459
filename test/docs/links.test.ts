import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { MANUAL, PAGES, proseOf } from './pages.js';

function linksOf(page: string) {
  const prose = proseOf(page).replace(/`[^`\n]*`/g, '');
  return [...prose.matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => link);
}

function anchorsOf(page: string) {
  return [...proseOf(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

function leadsSomewhere(page: string, link: string) {
  const [path, anchor] = link.split('#');
  const target = path ? join(dirname(page), path) : page;
  return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor));
}

test.each(PAGES)('every link of %s leads to a file, or to a heading', (page) => {
  expect(linksOf(page).filter((link) => !leadsSomewhere(page, link))).toEqual([]);
});

test.each(PAGES)('every path of the project that %s names is there', (page) => {
  const named = proseOf(page).matchAll(/`((?:src|test|bench|scripts|deploy|examples|kernel|docs)\/[a-z\d./-]*)`/g);
  expect([...named].map(([, path]) => path).filter((path) => !existsSync(path))).toEqual([]);
});

test("the README's table lists every page of the manual", () => {
  const listed = [...proseOf('README.md').matchAll(/^\| \[.+?\]\((.+?)\)/gm)].map(([, page]) => page);
  expect(listed.sort()).toEqual(MANUAL.toSorted());
});
