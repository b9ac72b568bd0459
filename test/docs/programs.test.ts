import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { embeddedIn, scratchDirectories } from '../support/databases.js';
import { SHORT_RUN_FLAGS } from '../support/node-flags.js';
import { withOutputs } from './pages.js';

const newDirectory = scratchDirectories();

test('the programs of library.md print what the page shows', async () => {
  const { data } = await embeddedIn(newDirectory());
  const rewritten = await withOutputs('docs/library.md', 'js', async (code) => {
    const flags = [...SHORT_RUN_FLAGS, '--input-type=module', '-e', code.replace("'.matchloom'", JSON.stringify(data))];
    return (await promisify(execFile)(process.execPath, flags, { env: {} })).stdout;
  });
  await expect(rewritten).toMatchFileSnapshot(resolve('docs/library.md'));
});
