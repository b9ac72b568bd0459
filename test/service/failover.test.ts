import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { people } from '../cycle/people.js';
import { describeOnPostgres } from '../support/databases.js';
import { Cluster, until } from './cluster.js';

describeOnPostgres('a service whose server is replaced by an earlier copy of its files', (databases) => {
  test('goes on without a restart, and publishes nothing of what that copy lacks', async () => {
    const server = databases.server();
    const cluster = await Cluster.create(databases, { interval: 3600 });
    const [{ data_directory: files }] = (await server.asSuperuser('show data_directory')).rows;
    await cluster.addGroups(['default'], ['people'], 40);
    const serve = await cluster.start('serve');
    await serve.logged('cycle-published');

    async function whileHalted(command: string) {
      await server.halt();
      execFileSync('/bin/sh', ['-ec', command, files]);
      await server.start();
      await until(() => cluster.sql('select').catch(() => false));
      await until(async () => (await fetch(`${serve.url}/readyz`)).ok);
    }
    async function writeAndCycle(rows: object[]) {
      await cluster.sql(
        `update matchloom.nodes set metadata = row - 'id' from jsonb_array_elements($1) row where reference_id = row ->> 'id'`,
        JSON.stringify(rows),
      );
      expect(await serve.cycle('default', 'people')).toMatchObject({ status: 'published', kind: 'incremental' });
    }

    await whileHalted('cp -a "$0" "$0.standby"');
    await writeAndCycle(people(10, 2));
    await whileHalted('rm -r "$0"; mv "$0.standby" "$0"');
    await writeAndCycle(people(12, 3).slice(10));

    expect(await cluster.cycles()).toHaveLength(2);
    expect(await cluster.loom.group('people').verify()).toMatchObject({ checked: 40, differences: [] });
  });
});
