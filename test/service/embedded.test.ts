import { expect, test } from 'vitest';
import { open } from '../../src/index.js';
import { people, PLAIN } from '../cycle/people.js';
import { describeOnEmbedded } from '../support/databases.js';
import { ServiceProcess, until } from './cluster.js';

describeOnEmbedded('serve', (databases) => {
  test('runs cycles at the start, on the schedule and on request, and resumes after a SIGKILL', async () => {
    const place = await databases.create();
    const loom = await open(place);
    for (const name of ['first', 'second', 'third']) await loom.group(name).import({ left: people(200), model: PLAIN });
    await loom.close();
    const start = () => new ServiceProcess('serve', { ...place, port: 0, interval: 1, labelledGroups: 1 }).ready();

    const killed = await start();
    await killed.logged('cycle-started');
    await killed.signal('SIGKILL').ended;
    const serve = await start();
    await until(async () => {
      const { groups } = await serve.call('GET', 'default/groups');
      return groups.every(({ publishedAt }: { publishedAt: unknown }) => publishedAt);
    });

    await serve.call('PUT', 'default/groups/first/nodes/new', { metadata: { city: 'Oslo', age: 30 } });
    await until(() => serve.log.find(({ kind }) => kind === 'incremental'));
    expect((await serve.call('GET', 'default/groups/first/nodes/new/matches')).matches).toHaveLength(3);
    expect(await serve.cycle('default', 'first', { refit: true })).toMatchObject({ status: 'published', kind: 'full' });

    const metrics = await serve.metrics('matchloom_recall{');
    expect(metrics.match(/^matchloom_recall.*/gm)?.toSorted()).toEqual([
      'matchloom_recall{domain="",group=""} 1',
      'matchloom_recall{domain="default",group="first"} 1',
    ]);
    const counted = ['nodes_processed_total', 'matches_generated_total', 'matches_saved_total', 'snapshot_cache_bytes'];
    const timed = ['cycle', 'fetch', 'index', 'chunk', 'save', 'publish'].map(
      (stage) => `${stage}_duration_seconds_count`,
    );
    for (const name of [...counted, ...timed]) expect(metrics).toMatch(new RegExp(`^matchloom_${name} [1-9]`, 'm'));
    expect(metrics).toContain('\nmatchloom_threads_busy 0\n');
    expect(metrics).toContain('route="/v1/domains/:domain/groups/:group/cycles",status="202"');

    expect(await serve.signal('SIGTERM').ended).toEqual({ status: 0, stderr: '' });
    expect(serve.log.filter(({ level }) => level !== 'info')).toEqual([]);
    const reopened = await open(place);
    expect(
      (
        await reopened
          .group('second')
          .verify()
          .finally(() => reopened.close())
      ).differences,
    ).toEqual([]);
  });

  test('has no room for a second worker, and says what to do', async () => {
    const { status, stderr } = await new ServiceProcess('worker', {}).ended;
    expect(status).toBe(2);
    expect(stderr).toContain('--database-url');
  });
});
