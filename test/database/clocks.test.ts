import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { onDatabaseClock, TIME_PARAMETERS } from '../../src/jobs/database-clock.js';
import { Cluster, until } from '../service/cluster.js';
import { describeOnPostgres } from '../support/databases.js';
import { waitingForLocks } from './steps.js';

const SKEWED = ['--require', fileURLToPath(new URL('skewed-clock.cjs', import.meta.url))];

test.each(TIME_PARAMETERS)('one statement of BullMQ has "%s", and takes a time as parameter %i', (names, parameter) => {
  const { SQL_COMMANDS } = createRequire(import.meta.url)('bullmq/dist/cjs/postgres/sql-scripts.js');
  const found = Object.values<string>(SQL_COMMANDS).filter((sql) => sql.includes(names));
  expect(found).toEqual([expect.stringMatching(new RegExp(`\\$${parameter} now_ms`))]);
  expect(onDatabaseClock(found[0])).toContain('clock_timestamp()');
});

describeOnPostgres('a process whose clock is an hour ahead', (databases) => {
  test('is taken over when it dies', async () => {
    const cluster = await Cluster.create(databases, { leaseTimeout: 4 });
    await cluster.addGroups(['d'], ['g'], 10);
    const release = await cluster.hold('lock matchloom.lists in share mode');
    const skewed = await cluster.start('serve', {}, SKEWED);
    await until(() => waitingForLocks(cluster));
    await until(async () => (await cluster.sql(`select from matchloom.job where stalled_marked`)).length);
    await skewed.signal('SIGKILL').ended;
    release();

    await cluster.start('worker');
    await cluster.published(1);
  });
});
