// Runs the SQL and the commands of docs/application.md in order, and with them the example application.
// After a change of output, `npx vitest run test/follow/page --update` rewrites what the page shows.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { delimiter, dirname, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { builtFile } from '../../src/core/built-file.js';
import { open } from '../../src/index.js';
import { CommandLine } from '../cli/command-line.js';
import { describeOnPostgres, type Place } from '../support/databases.js';
import { SHORT_RUN_FLAGS } from '../support/node-flags.js';
import { postgresProgram } from '../support/postgres.js';

const PAGE = 'docs/application.md';
const BLOCK = /^```(sh|sql)\n(.*?)^```\n(\n```text\n.*?^```\n)?/gms;

describeOnPostgres('the example application', (databases) => {
  let place: Place;
  const environment = () => ({
    PATH: [dirname(process.execPath), postgresProgram('')].join(delimiter),
    MAIN: builtFile('cli/main.js'),
    MATCHLOOM_DATABASE_URL: place.databaseUrl,
    MATCHLOOM_DATA: place.data,
  });
  const run = async (program: string, ...args: string[]) =>
    (await promisify(execFile)(program, args, { env: environment() })).stdout;
  const psql = (sql: string) => run(postgresProgram('psql'), '-Atc', sql, place.databaseUrl!);

  test('does what its page shows', async () => {
    place = await databases.create();
    const page = readFileSync(PAGE, 'utf8');
    let rewritten = page;
    for (const [block, language, code, shown] of page.matchAll(BLOCK)) {
      const prelude = `matchloom() { node ${SHORT_RUN_FLAGS.join(' ')} "$MAIN" "$@"; }`;
      const printed = language === 'sql' ? await psql(code) : await run('/bin/sh', '-ec', `${prelude}\n${code}`);
      if (shown) rewritten = rewritten.replace(block, block.replace(shown, `\n\`\`\`text\n${printed}\`\`\`\n`));
    }
    await expect(rewritten).toMatchFileSnapshot(resolve(PAGE));
    expect(await psql(`select string_agg(reference_id, ' ' order by reference_id) from matchloom.nodes`)).toBe(
      '1 2 4 5 6\n',
    );
  });

  test('mails each new match once, as a cycle publishes it', async () => {
    const listener = spawn(process.execPath, ['examples/application/app.mjs', 'listen'], { env: environment() });
    onTestFinished(() => void listener.kill());
    let mail = '';
    listener.stdout.on('data', (more) => (mail += more));
    // What the page's last cycle left unread.
    await once(listener.stdout, 'data');

    await psql(
      `insert into users values (8, 'bold-stoat', '!', 'Tromsø', 33); insert into interests values (8, 'baking')`,
    );
    const loom = await open(place);
    onTestFinished(() => loom.close());
    await loom.group('members').cycle();
    while (!mail.includes('To merry-otter: meet bold-stoat.')) await once(listener.stdout, 'data');
    expect(await psql('select count(*) from outbox where (user_id, about_id) = (6, 8)')).toBe('1\n');
  });

  test('status shows a problem with its fix, and unfollow leaves the tables as they were', async () => {
    const commands = new CommandLine('.', place);
    expect(await commands.output('follow members likes --pairs from_id,to_id --print')).toContain(
      'create or replace trigger',
    );
    await psql('drop table blocks; create table public.blocks (from_id bigint, to_id bigint)');
    expect(await commands.output('status members')).toMatch(
      /public.blocks has lost its triggers.*\n +Fix +`matchloom cycle GROUP --full`/,
    );
    expect(await commands.output('unfollow members')).toContain('public.profiles, public.blocks, public.likes');
    expect(await psql(`select count(*) from pg_trigger where tgname like 'matchloom%'`)).toBe('0\n');
  });
});
