import { execFileSync } from 'node:child_process';
import pg from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import { resolveSettings } from '../../src/core/settings.js';
import { openCycleParts } from '../../src/cycle/parts.js';
import { runCycle } from '../../src/cycle/run-cycle.js';
import type { Matchloom } from '../../src/index.js';
import { openDatabase } from '../../src/store/open-database.js';
import { describeOnEmbedded, describeOnPostgres } from '../support/databases.js';
import { postgresProgram } from '../support/postgres.js';
import { listBytes, members, MODEL, openForSuite } from './invented.js';

/** Leaves rows in every table that a group can have some in, and gives what would show that one is left. */
async function furnish(loom: Matchloom, domain: string): Promise<{ groupId: string; traces: string[] }> {
  const group = loom.group(`${domain}-club`, { domain });
  const people = (from: number, to: number) =>
    members(from, to).map((row) => ({ ...row, id: `${domain}${row.id}`, club: `${domain} ${row.club}` }));
  await group.import({ left: people(0, 30), model: { ...MODEL, balance: 1 } });
  await group.setFeed(true);
  await group.cycle();
  await group.assign({ round: 'first' });
  await group.setModel(MODEL);
  await group.cycle();
  await group.removeNodes([`${domain}m1`]);
  await group.import({ left: people(30, 50) });
  const [{ id: groupId }, key] = [await group.status(), await loom.keys.create(domain)];
  return { groupId, traces: [domain, groupId, key.id, key.prefix, (await loom.domains.get(domain)).id] };
}

describeOnPostgres('dropping a domain', (databases) => {
  const suite = openForSuite(databases);
  const dumped = () =>
    execFileSync(postgresProgram('pg_dump'), ['--data-only', '--schema=matchloom', suite.place.databaseUrl!], {
      encoding: 'utf8',
      stdio: 'pipe',
    });
  const rowsIn = (dump: string) => dump.split('\n').filter((line) => line.includes('\t'));

  test('in the middle of its cycle leaves nothing in a pg_dump or the checkpoints', async () => {
    const { loom, place } = suite;
    await furnish(loom, 'stayer');
    const before = rowsIn(dumped());
    const { groupId, traces } = await furnish(loom, 'leaver');
    const write = (statement: string) =>
      databases.server().asSuperuser(`set role matchloom; ${statement}`, place.databaseUrl);
    const club = loom.group('leaver-club', { domain: 'leaver' });
    await write('create schema app; create table app.blocks (one text, other text)');
    await club.follow('app.blocks', { pairs: ['one', 'other'] });
    await write(`insert into app.blocks values ('leaverm2', 'leaverm3')`);
    await club.removeNodes(['leaverm4'], { erase: true });
    const whole = dumped();
    for (const trace of traces) expect(whole).toContain(trace);

    // As a worker on another machine, with checkpoints of its own.
    const settings = resolveSettings({ ...place, data: `${place.data}/worker`, threads: 1, chunkSize: 8 });
    const database = await openDatabase(settings);
    onTestFinished(() => database.close());
    const parts = openCycleParts(database, settings);
    const onStep = async (step: string, when: string) => {
      if (step !== 'publish' || when !== 'before') return;
      expect(await parts.checkpoints.groupIds()).toEqual([groupId]);
      await write(`insert into app.blocks values ('leaverm5', 'leaverm6')`);
      await loom.domains.drop('leaver');
    };
    await expect(runCycle(groupId, { ...parts, onStep }, { full: true })).rejects.toMatchObject({
      code: 'no-such-group',
    });

    expect(await parts.checkpoints.groupIds()).toEqual([]);
    expect(rowsIn(dumped()).toSorted()).toEqual(before.toSorted());
  });

  test('holds up no other domain while it waits for a lock', async () => {
    const { loom, place } = suite;
    const { groupId } = await furnish(loom, 'slow');
    const client = new pg.Client(place.databaseUrl);
    await client.connect();
    onTestFinished(() => client.end());
    await client.query('begin');
    await client.query('select from matchloom.taken_nodes where group_id = $1 for update', [groupId]);
    const dropping = loom.domains.drop('slow');
    await vi.waitUntil(async () => (await client.query('select from pg_locks where not granted')).rowCount, 30_000);

    expect(await loom.keys.list('slow')).toEqual([]);
    await furnish(loom, 'neighbour');
    expect(await listBytes(loom.group('neighbour-club', { domain: 'neighbour' }))).toContain('neighbourm2');
    await client.query('rollback');
    await dropping;
  });
});

describeOnEmbedded('dropping a domain', (databases) => {
  const suite = openForSuite(databases);

  test('shares the one connection with the reads of another', async () => {
    const { loom } = suite;
    const large = loom.group('large', { domain: 'leaver' });
    await large.import({ left: Array.from({ length: 4500 }, (_, id) => ({ id })), model: { fields: [] } });
    const other = await suite.members();
    let isDropped = false;
    const dropping = loom.domains.drop('leaver').finally(() => (isDropped = true));
    const sizesSeen = new Set<number | undefined>();
    while (!isDropped) {
      expect((await other.getNode('a')).referenceId).toBe('a');
      sizesSeen.add((await large.status().catch(() => undefined))?.nodes.left);
    }
    await dropping;
    expect([...sizesSeen].filter((size) => size! > 0 && size! < 4500)).not.toEqual([]);
    expect((await loom.domains.list()).map(({ name }) => name)).toEqual(['default']);
  });
});
