import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { embeddedIn, scratchDirectories } from '../support/databases.js';
import { SHORT_RUN_FLAGS } from '../support/node-flags.js';
import { blocksOf, PAGES, withOutputs } from './pages.js';

const newDirectory = scratchDirectories();

const withPrograms = PAGES.filter((page) => blocksOf(page, 'js').length > 0);

test.each(withPrograms)('the programs of %s print what the page shows', async (page) => {
  const { data } = await embeddedIn(newDirectory());
  const rewritten = await withOutputs(page, 'js', async (code) => {
    const flags = [...SHORT_RUN_FLAGS, '--input-type=module', '-e', code.replace("'.matchloom'", JSON.stringify(data))];
    return (await promisify(execFile)(process.execPath, flags, { env: {} })).stdout;
  });
  await expect(rewritten).toMatchFileSnapshot(resolve(page));
});
