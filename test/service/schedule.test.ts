import { expect, test } from 'vitest';
import type { Model } from '../../src/index.js';
import { describeOnPostgres } from '../support/databases.js';
import { Cluster, until, type Line } from './cluster.js';

const named = (prefix: string, count: number) => Array.from({ length: count }, (_, index) => `${prefix}${index}`);

/** The most values of `key` that had a cycle running at one moment; with `id`, the most cycles. */
function mostAtOnce(cycles: Line[], key: string) {
  const runningAt = (time: Date) => cycles.filter((cycle) => cycle.started_at <= time && time < cycle.finished_at);
  return Math.max(...cycles.map(({ started_at }) => new Set(runningAt(started_at).map((cycle) => cycle[key])).size));
}

/** Its dates could be read day first or month first, so it cannot be fitted. The error quotes one. */
const BROKEN: Model = { fields: [{ column: 'born', compare: 'date' }] };
const PRIVATE_VALUE = '03/04/1987';

async function addBrokenGroup(cluster: Cluster, domain: string) {
  const group = cluster.loom.group('broken', { domain });
  await cluster.addGroups([domain], ['broken'], 0, BROKEN);
  // By SQL, since an import refuses such dates.
  await cluster.sql(
    `insert into matchloom.nodes (group_id, reference_id, metadata)
     select matchloom.group_id($1, 'broken'), unnest($2::text[]), $3`,
    domain,
    named('n', 3),
    JSON.stringify({ born: PRIVATE_VALUE }),
  );
  return group;
}

describeOnPostgres('the schedule', (databases) => {
  test('500 small groups in 20 domains get one cycle each from two servers, beside a large and a broken one', async () => {
    const cluster = await Cluster.create(databases, { leaseTimeout: 3600 });
    await cluster.addGroups(['d0'], ['large'], 1000);
    await addBrokenGroup(cluster, 'd1');
    await cluster.addGroups(named('d', 20), named('small', 25), 6);
    // The large cycle lasts until all the others are done.
    const [{ id }] = await cluster.sql(`select id from matchloom.groups where name = 'large'`);
    const open = await cluster.gate('staged_chunks', `new.group_id = '${id}'`);
    await Promise.all([cluster.start('serve'), cluster.start('serve')]);

    await until(async () => {
      const [{ published, failed }] = await cluster.sql(`
        select count(*) filter (where status = 'published')::int as published,
               count(*) filter (where status = 'failed')::int as failed from matchloom.cycles`);
      return published >= 500 && failed > 0;
    });
    open();
    await cluster.published(1, `"group" = 'large'`);

    const cycles = await cluster.cycles(`status <> 'running'`);
    const small = cycles.filter(({ group }) => group.startsWith('small'));
    expect(new Set(small.map(({ group_id }) => group_id)).size).toBe(500);
    expect(small.map(({ status, nodes }) => [status, nodes])).toEqual(small.map(() => ['published', 6]));
    expect(small).toHaveLength(500);
    expect(cycles.find(({ group }) => group === 'broken')?.status).toBe('failed');
    expect(mostAtOnce(cycles, 'domain')).toBe(2);
    expect(
      mostAtOnce(
        cycles.filter(({ domain }) => domain === 'd0'),
        'id',
      ),
    ).toBe(2);
    await until(async () => (await cluster.sql('select from matchloom.job')).length === 0);
  });

  test('a domain that always has changes starves no other, and a group has one cycle at a time', async () => {
    const cluster = await Cluster.create(databases, { concurrentDomains: 1, leaseTimeout: 3600 });
    await cluster.addGroups(['busy'], named('busy', 6), 6);
    // Each of its cycles is slow, and leaves a change behind.
    await cluster.sql(`
      create function public.keep_busy() returns trigger language plpgsql as $$ begin
        perform pg_sleep(0.5);
        insert into matchloom.nodes (group_id, reference_id) values (new.group_id, new.id);
        return new;
      end $$;
      create trigger keep_busy before update on matchloom.cycles for each row
      when (new.status = 'published' and new.nodes >= 6) execute function public.keep_busy()`);
    const servers = await Promise.all([cluster.start('serve'), cluster.start('serve')]);
    await cluster.published(2);
    await cluster.addGroups(named('quiet', 3), ['quiet'], 5);
    await Promise.all(servers.map((server) => server.cycle('busy', 'busy0', { full: true })));

    await cluster.published(3, `"group" = 'quiet'`);
    const cycles = await cluster.published(12, `domain = 'busy'`).then(() => cluster.cycles(`status <> 'running'`));
    expect(cycles.filter(({ status }) => status !== 'published')).toEqual([]);
    expect(mostAtOnce(cycles, 'domain')).toBe(1);
    for (const name of named('busy', 6))
      expect(
        mostAtOnce(
          cycles.filter(({ group }) => group === name),
          'id',
        ),
      ).toBe(1);
  });

  test('a paused domain has only the cycles that are asked for, and a group without changes has none', async () => {
    const cluster = await Cluster.create(databases, { logLevel: 'debug' });
    await cluster.addGroups(['active', 'paused'], ['asked', 'unasked'], 6);
    await cluster.loom.domains.pause('paused');
    const serve = await cluster.start('serve');
    await cluster.published(2);
    expect(await serve.cycle('paused', 'asked')).toMatchObject({ status: 'published', kind: 'full' });
    await serve.logged('schedule-polled', serve.lines('schedule-polled').length + 2);
    expect(await cluster.cycles()).toHaveLength(3);

    await cluster.loom.domains.resume('paused');
    await cluster.published(1, `domain = 'paused' and "group" = 'unasked'`);
  });

  test('requests that wait become one cycle, which does the most that was asked', async () => {
    const cluster = await Cluster.create(databases, { interval: 3600 });
    await cluster.addGroups(['default'], ['people'], 6);
    const open = await cluster.gate();
    const serve = await cluster.start('serve');
    await serve.logged('cycle-started');
    const ask = (options: object) => serve.call('POST', 'default/groups/people/cycles', options);
    const asked = await Promise.all([ask({}), ask({ full: true }), ask({})]);
    expect(new Set(asked.map(({ id }) => id)).size).toBe(1);
    expect(await serve.call('GET', `default/groups/people/cycles/${asked[0].id}`)).toMatchObject({
      status: 'running',
      kind: null,
    });
    open();

    const cycles = await cluster.published(2);
    expect(cycles[1]).toMatchObject({ id: asked[0].id, kind: 'full', nodes_changed: 0 });
    expect(mostAtOnce(cycles, 'id')).toBe(1);
    await until(async () => (await cluster.sql('select from matchloom.requests')).length === 0);
  });

  test('a group that keeps failing opens its breaker, keeps its lists, and logs no value', async () => {
    const cluster = await Cluster.create(databases, { breakerFailures: 2, logLevel: 'debug' });
    const group = await addBrokenGroup(cluster, 'default');
    await group.setModel({ fields: [] });
    await group.cycle();
    const lists = () => cluster.sql('select * from matchloom.potential_matches order by id');
    const before = await lists();
    await group.setModel(BROKEN);
    const failures = async () => (await cluster.cycles(`status = 'failed'`)).length;

    const serve = await cluster.start('serve');
    await serve.logged('breaker-opened');
    await serve.logged('schedule-polled', serve.lines('schedule-polled').length + 2);
    expect(await failures()).toBe(2);
    expect(await lists()).toEqual(before);
    expect(before).toHaveLength(6);
    const metrics = await serve.metrics('matchloom_breaker_open{domain="default",group="broken"} 1');
    expect(metrics).toContain('matchloom_failed_cycles_since_success{domain="default",group="broken"} 2');
    expect(metrics).toContain('matchloom_errors_total{stage="cycle"} 2');

    // The end of the pause lets one cycle through, and so does a request.
    await cluster.sql(`update matchloom.schedules set tried_at = tried_at - interval '1 hour';
                       update matchloom.group_states set published_at = published_at - interval '1 hour'`);
    await serve.logged('breaker-opened', 2);
    expect((await serve.cycle('default', 'broken'))?.error).toContain(PRIVATE_VALUE);
    expect(await failures()).toBe(4);
    expect(JSON.stringify(serve.log)).not.toContain(PRIVATE_VALUE);

    // So does a write, since this group fails on its values.
    await cluster.sql(`update matchloom.nodes set metadata = '{"born": "25/04/1987"}' where reference_id = 'n0'`);
    await cluster.published(2);
    await serve.metrics('matchloom_breaker_open{domain="default",group="broken"} 0');
  });

  test("a group whose cycles kill their process opens no neighbour's breaker", async () => {
    const cluster = await Cluster.create(databases, { leaseTimeout: 3 });
    await cluster.addGroups(['one', 'other'], ['people'], 6);
    // As two deaths of a process that ran both leave them.
    await cluster.sql(`
      insert into matchloom.schedules (group_id, in_hand, tries, tried_at, tried_model_version)
      select id, true, 2, now(), model_version from matchloom.groups`);
    const open = await cluster.gate();
    const killed = await cluster.start('serve');
    const spared = await killed.logged('last-try-waits');
    await killed.logged('cycle-started');
    await killed.signal('SIGKILL').ended;
    open();

    await cluster.start('worker');
    expect(await cluster.published(1)).toMatchObject([{ group_id: spared.groupId }]);
    const tries = await cluster.sql('select tries from matchloom.schedules where group_id <> $1', spared.groupId);
    expect(tries).toEqual([{ tries: 3 }]);
  });

  test('a process that is given its own job again runs no second cycle, and counts no second try', async () => {
    const cluster = await Cluster.create(databases, { leaseTimeout: 3, interval: 3600 });
    await cluster.addGroups(['default'], ['people'], 6);
    const open = await cluster.gate();
    const serve = await cluster.start('serve');
    await serve.logged('cycle-started');
    await cluster.sql(`update matchloom.job set lock_token = 'lapsed', locked_until_ms = 0`);
    await until(async () => (await cluster.sql(`select from matchloom.job where lock_token <> 'lapsed'`)).length === 1);
    expect(await cluster.sql('select tries from matchloom.schedules')).toEqual([{ tries: 1 }]);
    open();

    await until(async () => (await cluster.sql('select from matchloom.job')).length === 0);
    expect(await cluster.cycles()).toMatchObject([{ status: 'published' }]);
  });

  test('a role that owns only the schema can serve, and makes nothing outside it', async () => {
    const cluster = await Cluster.create(databases);
    await cluster.addGroups(['default'], ['people'], 6);
    const [{ name }] = await cluster.sql('select current_database() as name');
    await databases.server().asSuperuser(`alter database ${name} owner to postgres`);

    await cluster.start('serve');
    await cluster.published(1);
    const schemas = await cluster.sql(`
      select relnamespace::regnamespace::text as name from pg_class where relowner = 'matchloom'::regrole and relkind in ('r', 'S')
      union select pronamespace::regnamespace::text from pg_proc where proowner = 'matchloom'::regrole`);
    expect(schemas).toEqual([{ name: 'matchloom' }]);
  });
});
