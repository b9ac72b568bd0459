import { readdirSync, readFileSync } from 'node:fs';

export const MANUAL = readdirSync('docs')
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

export const PAGES = ['README.md', 'CONTRIBUTING.md', ...MANUAL];

const BLOCK = /^```(\w*)\n(.*?)^```/gms;

export function blocksOf(page: string, language: string) {
  const blocks = [...readFileSync(page, 'utf8').matchAll(BLOCK)];
  return blocks.filter((block) => block[1] === language).map((block) => block[2]);
}

export function proseOf(page: string) {
  return readFileSync(page, 'utf8').replace(BLOCK, '');
}

/** The page's shell commands, without their comments, and without the `npx` that a clone needs. */
export function commandsOf(page: string) {
  return blocksOf(page, 'sh')
    .flatMap((block) => block.replaceAll('\\\n', '').split('\n'))
    .map((line) => line.replace(/(^|\s+)#.*/, '').replace(/^npx (?=matchloom )/, ''))
    .filter(Boolean);
}
