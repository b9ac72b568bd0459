import { expect, onTestFinished, test, vi } from 'vitest';
import { resolveSettings } from '../../src/core/settings.js';
import { openDatabase } from '../../src/store/open-database.js';
import { CommandLine, matchesIn } from '../cli/command-line.js';
import { crowd, MODEL, openForSuite } from '../library/invented.js';
import { describeOnPostgres } from '../support/databases.js';
import { startServe } from './serve-process.js';
import { sendTo } from './test-server.js';

const PATIENTLY = { timeout: 60_000, interval: 50 };

describeOnPostgres('assignment in real processes', (databases) => {
  const suite = openForSuite(databases);

  test('serve runs it as a job; a kill within the publish leaves the last one, and bars no pair', async () => {
    const group = suite.loom.group('coffee');
    await group.import({ left: crowd(40), model: MODEL });
    const server = await startServe(suite.place);
    onTestFinished(() => void server.child.kill('SIGKILL'));
    const send = (method: string, path: string, body?: unknown) =>
      sendTo(Number(new URL(server.url).port), method, `/v1/domains/default/groups/coffee/assignment${path}`, {
        body,
        key: server.token,
      });
    const runEnds = (status: string) =>
      vi.waitFor(async () => expect((await send('GET', '?limit=1')).json.run.status).toBe(status), PATIENTLY);

    expect((await send('GET', '/export')).json).toMatchObject({ status: 404, code: 'no-assignment' });
    expect((await send('POST', '', { leftMax: -1 })).json).toMatchObject({ status: 400, code: 'bad-argument' });
    expect((await send('POST', '', { keep: 'pairs.csv' })).status).toBe(400);
    await send('POST', '', { keep: [['n0', 'nobody']] });
    await runEnds('failed');
    expect((await send('GET', '')).json).toMatchObject({ run: { error: { code: 'bad-kept-pair' } }, assignedAt: null });

    expect(await send('POST', '', { round: 'one' })).toMatchObject({ status: 202, json: { status: 'running' } });
    await runEnds('published');
    expect(await send('POST', '', { round: 'one' })).toMatchObject({ status: 200, json: { status: 'published' } });
    const first = await group.assignment();
    expect((await send('GET', '?limit=3&with=club')).json).toMatchObject({
      round: 'one',
      summary: { pairs: 20 },
      rows: first.rows.slice(0, 3).map((row) => ({ ...row, matchedValues: { club: expect.any(String) } })),
      next: expect.any(String),
    });
    expect(matchesIn((await send('GET', '/export')).text)).toHaveLength(40);
    expect((await send('GET', '/export?format=xlsx')).text).toMatch(/^PK/);

    // The publish has written its rows, and waits to write the round's exclusions.
    const database = await openDatabase(resolveSettings(suite.place, {}));
    onTestFinished(() => database.close());
    await database.transaction(async (session) => {
      await session.query('lock matchloom.exclusions in share mode');
      await send('POST', '', { round: 'two' });
      const waiting = `select from pg_locks where relation = 'matchloom.exclusions'::regclass and not granted`;
      await vi.waitFor(async () => expect((await session.query(waiting)).rowCount).toBe(1), PATIENTLY);
      server.child.kill('SIGKILL');
      await server.stop();
    });
    await vi.waitFor(async () => expect((await group.assignment()).run!.status).toBe('failed'), PATIENTLY);
    expect(await group.assignment()).toMatchObject({ ...first, run: { error: { code: 'assignment-stopped' } } });
    expect(await group.status()).toMatchObject({ exclusions: 20 });

    const printed = await new CommandLine(suite.place.data, suite.place).output('assign --group coffee --round two');
    const second = await group.assignment();
    expect(second.round).toBe('two');
    expect(matchesIn(printed).map(([id]) => id)).toEqual(second.rows.map(({ referenceId }) => referenceId));
    expect(await group.status()).toMatchObject({ exclusions: 40 });
  }, 120_000);
});
