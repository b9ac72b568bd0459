import { beforeAll, expect, test } from 'vitest';
import { describeOnEmbedded, describeOnPostgres, scratchDirectories } from '../support/databases.js';
import { freePort } from '../support/postgres.js';
import { CommandLine, matchesIn } from './command-line.js';

const newFolder = scratchDirectories();
const FILES = {
  'club.csv': 'id,town,age\na,east,30\nb,east,32\nc,east,36\nd,west,30\n',
  'model.json':
    '{"fields": [{"column": "age", "compare": "number", "scale": 10}], "rules": [{"rule": "same", "column": "town"}]}',
  'pairs.csv': 'one,other\nb,a\n',
  'one.csv': 'id,town,age\na,east,30\n',
  'ragged.csv': 'id,town,age\ne,east,30\nf,east\n',
};

describeOnEmbedded('the command line', (databases) => {
  test('a stored group exports what match prints', async () => {
    const cli = new CommandLine(newFolder(), await databases.create()).write(FILES);
    await cli.output('import club club.csv --model model.json');
    expect(await cli.output('cycle')).toContain('club: full cycle');
    expect(await cli.output('export club')).toBe(await cli.output('match club.csv --model model.json'));
  });
});

describeOnPostgres('the command line', (databases) => {
  let cli: CommandLine;
  const json = async (call: string) => JSON.parse(await cli.output(`${call} --json`));

  beforeAll(async () => {
    cli = new CommandLine(newFolder(), await databases.create()).write(FILES);
    await cli.output('import club club.csv --model model.json');
    expect(await json('cycle club')).toMatchObject({ kind: 'full', search: 'exact', nodesChanged: 4, recall: 1 });
  });

  test('show explains a list, a barred pair and an empty list', async () => {
    expect(await cli.output('show club a')).toMatch(
      /^1\. b {2}score 0\.800\n.*\n +age +30 +32 +0\.800 +1 +0\.800\n\n2\. c/,
    );
    expect(await cli.output('show club a d')).toMatch(/same.*town/);
    expect(await cli.output('show club d')).toMatch(/same.*town/);
    expect(await cli.refusal('show club z')).toContain('"z"');
  });

  test('a failed or unconfirmed change stores nothing', async () => {
    expect(await cli.refusal('import club ragged.csv')).toContain('line 3');
    expect(await cli.refusal('import other club.csv --id nothing')).toContain('nothing');
    expect(await cli.refusal('import club one.csv --replace')).toMatch(/3 of the 4 left nodes.*--yes/s);
    expect(await cli.refusal('group drop club')).toContain('--yes');
    expect(await json('group list')).toMatchObject({ name: 'club', nodes: { left: 4 }, pendingChanges: 0 });
  });

  test('edits show at once, in their own domain', async () => {
    const inDomain = (call: string) => cli.output(`${call} --domain edits`);
    await inDomain('import club club.csv --model model.json');
    await inDomain('cycle');
    await inDomain('exclude club pairs.csv');
    await inDomain('remove club c');
    expect(matchesIn(await inDomain('export club'))).toEqual([]);
    expect(await inDomain('status club')).toMatch(/Pending changes +2.*need a cycle.*full +published/s);
    await inDomain('exclude club pairs.csv --undo');
    await inDomain('cycle club');
    expect(await inDomain('verify club')).toContain('no fault');
    expect(await inDomain('import club one.csv --replace --yes')).toContain('2 deleted');
    await inDomain('group drop club --yes');
    expect(matchesIn(await cli.output('export club'))).toHaveLength(6);
  });

  test('keys and domains', async () => {
    const key = await cli.output('key create acme');
    expect(key).toMatch(/^\S+\n$/);
    await cli.output(`key revoke ${key.trim()}`);
    expect(await json('key list')).toMatchObject({ domain: 'acme', revokedAt: expect.any(String) });
    await cli.output('domain pause acme');
    expect(await cli.output('domain list')).toMatch(/acme +paused/);
  });
});

test('an unreachable database is a failure that does not repeat the password', async () => {
  const url = `postgres://someone:hunter2@127.0.0.1:${await freePort()}/matches`;
  const said = await new CommandLine(newFolder()).write(FILES).refusal(`import club club.csv --database-url ${url}`, 1);
  expect(said).toContain('127.0.0.1');
  expect(said).not.toContain('hunter2');
});
