import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { open, type Matchloom } from '../../src/index.js';
import { people, PLAIN } from '../cycle/people.js';
import { describeOnPostgres, embeddedIn } from '../support/databases.js';

const SCRIPT = fileURLToPath(new URL('../../deploy/move-to-server.mjs', import.meta.url));

async function listsAfterCycle(loom: Matchloom) {
  const group = loom.group('people', { domain: 'club' });
  await group.cycle();
  const lists = [];
  for await (const list of group.export()) lists.push(list);
  return lists;
}

describeOnPostgres('moving from the embedded database', (databases) => {
  test('keeps the lists, the exclusions and the keys, and refuses a server that has data', async () => {
    const { data, databaseUrl } = await databases.create();
    const embedded = await open(await embeddedIn(data));
    const group = embedded.group('people', { domain: 'club' });
    await group.import({ left: people(20), model: { ...PLAIN, topK: 20 } });
    await group.exclude([
      ['n0', 'n1'],
      ['n0', 'n2'],
    ]);
    const { secret } = await embedded.keys.create('club');
    const lists = await listsAfterCycle(embedded);
    await embedded.close();

    const move = () =>
      spawnSync(process.execPath, [SCRIPT, data], { env: { MATCHLOOM_DATABASE_URL: databaseUrl }, encoding: 'utf8' });
    expect(move()).toMatchObject({ status: 0 });
    expect(move()).toMatchObject({ status: 1, stderr: expect.stringContaining('already holds') });

    const server = await open({ data, databaseUrl });
    onTestFinished(() => server.close());
    expect(await listsAfterCycle(server)).toEqual(lists);
    expect(await server.keys.authenticate(secret)).toMatchObject({ domain: 'club' });
    expect(await server.group('people', { domain: 'club' }).status()).toMatchObject({ exclusions: 2 });
  });
});
