import { execFile, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { open } from '../../src/index.js';
import { describeOnEmbedded, scratchDirectories } from '../support/databases.js';
import { testLacking } from '../support/lacking.js';
import { ADMIN_TOKEN, startServer } from './test-server.js';

const newFolder = scratchDirectories();
const page = readFileSync(new URL('../../docs/http.md', import.meta.url), 'utf8');
const firstBlock = (language: string) => new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 's').exec(page)![1];

describeOnEmbedded('docs/http.md', (databases) => {
  if (spawnSync('curl', ['--version']).status !== 0) return testLacking('the commands of docs/http.md', 'curl');

  test('its commands give what it says', async () => {
    const loom = await open(await databases.create());
    const server = await startServer(loom);
    onTestFinished(() => server.close().then(() => loom.close()));

    const folder = newFolder();
    mkdirSync(join(folder, '.matchloom'));
    writeFileSync(join(folder, '.matchloom/admin-token'), `${ADMIN_TOKEN}\n`);
    const strictCurl = 'set -e; curl() { command curl -q --silent --fail --noproxy "*" "$@" && echo; }\n';
    const script = strictCurl + firstBlock('sh').replace(':7450/', `:${server.port}/`);
    const { stdout } = await promisify(execFile)('sh', ['-c', script], { cwd: folder });
    const answers = stdout.split('\n').slice(0, -1);
    expect(answers.map((line) => JSON.parse(line))).toContainEqual(JSON.parse(firstBlock('json')));
  });
});
