import { execFile, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { open } from '../../src/index.js';
import { blocksOf } from '../docs/pages.js';
import { describeOnEmbedded, scratchDirectories } from '../support/databases.js';
import { testLacking } from '../support/lacking.js';
import { ADMIN_TOKEN, startServer } from './test-server.js';

const newFolder = scratchDirectories();
const has = (program: string) => spawnSync(program, ['--version']).status === 0;

describeOnEmbedded('the curl commands', (databases) => {
  if (!has('curl')) return testLacking('the curl commands of the manual', 'curl');

  /** Runs the first block of a page. */
  async function run(page: string) {
    const loom = await open(await databases.create());
    const server = await startServer(loom);
    onTestFinished(() => server.close().then(() => loom.close()));

    const folder = newFolder();
    cpSync('examples/coffee', join(folder, 'examples/coffee'), { recursive: true });
    mkdirSync(join(folder, '.matchloom'));
    writeFileSync(join(folder, '.matchloom/admin-token'), `${ADMIN_TOKEN}\n`);
    const strictCurl = 'set -e; curl() { command curl -q --silent --fail --noproxy "*" "$@"; echo; }\n';
    const script = strictCurl + blocksOf(page, 'sh')[0].replace(':7450/', `:${server.port}/`);
    const { stdout } = await promisify(execFile)('sh', ['-c', script], { cwd: folder });
    return {
      loom,
      folder,
      answers: stdout
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
    };
  }

  test('of docs/http.md give what it says', async () => {
    expect((await run('docs/http.md')).answers).toContainEqual(JSON.parse(blocksOf('docs/http.md', 'json')[0]));
  });

  test('of docs/hosting.md leave no domain, and a dump that holds it', async () => {
    const { loom, folder } = await run('docs/hosting.md');
    expect(await loom.domains.list()).toEqual([]);
    expect(await loom.load(readFileSync(join(folder, 'acme.jsonl')))).toMatchObject([
      { name: 'coffee', nodes: 21, hasFit: true },
    ]);
  });
});
