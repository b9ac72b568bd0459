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

/** A block's shell commands, without their comments, and without the `npx` that a clone needs. */
export function commandsIn(block: string) {
  return block
    .replaceAll('\\\n', '')
    .split('\n')
    .map((line) => line.replace(/(^|\s+)#.*/, '').replace(/^npx (?=matchloom )/, ''))
    .filter(Boolean);
}

export function commandsOf(page: string) {
  return blocksOf(page, 'sh').flatMap(commandsIn);
}

/** The page, in which each `text` block that directly follows a block of `language` holds what `run` gives for that. */
export async function withOutputs(page: string, language: string, run: (code: string) => Promise<string>) {
  let text = '';
  const example = new RegExp(`^(\`{3}${language}\\n.*?^\`{3}\\n)(\\n\`{3}text\\n.*?^\`{3}\\n)?`, 'ms');
  const parts = readFileSync(page, 'utf8').split(example);
  for (let at = 0; at < parts.length; at += 3) {
    const [prose, block, shown] = parts.slice(at, at + 3);
    const printed = block && (await run(block.slice(block.indexOf('\n') + 1, -'```\n'.length)));
    text += prose + (block ?? '') + (shown ? `\n\`\`\`text\n${printed}\`\`\`\n` : '');
  }
  return text;
}
