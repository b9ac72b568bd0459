import { spawnSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { expect, test } from 'vitest';
import { builtFile } from '../../src/core/built-file.js';
import { CommandLine } from '../cli/command-line.js';
import { describeOnEmbedded, scratchDirectories } from '../support/databases.js';

const MAIN = builtFile('cli/main.js');

describeOnEmbedded('the command line names the cause and the fix', (databases) => {
  const newDirectory = scratchDirectories();
  const folder = () => new CommandLine(newDirectory()).write({ 'people.csv': 'id,age\na,20\nb,30\nc,45\n' });
  const shell = (script: string, before: string[] = []) => {
    const [program, ...rest] = [...before, 'sh', '-c', script, process.execPath, MAIN];
    return spawnSync(program, rest, { cwd: folder().folder, encoding: 'utf8' });
  };
  function expectExplained({ status, stderr }: { status: number | null; stderr: string }, fix: string) {
    expect(stderr).toContain(fix);
    expect(stderr).not.toMatch(/bug|^\s+at /m);
    expect(status).toBe(1);
  }

  test.runIf(process.arch === 'x64')('on a processor without SSE4.1', async () => {
    expectExplained(await folder().start('match people.csv', ['--no-enable-sse4-1']).ended, 'x86-64-v2');
  });

  test.runIf(process.platform === 'linux')('under a limit on address space', async () => {
    const { data } = await databases.create();
    expectExplained(shell('ulimit -v 4000000; exec "$0" "$1" match people.csv'), 'ulimit -v');
    expectExplained(shell(`ulimit -v 4000000; exec "$0" "$1" status --data ${data}`), 'ulimit -v');
  });

  test('on a disk too small for a new database', (context) => {
    const isolated = ['unshare', '-rm'];
    const mount = (directory: string) => `mount -t tmpfs -o size=4m tmpfs ${directory}`;
    context.skip(shell(mount(tmpdir()), isolated).status !== 0, 'This system allows no private mount.');
    const data = newDirectory();
    expectExplained(
      shell(`${mount(data)} && exec "$0" "$1" import g people.csv --data ${data}`, isolated),
      'Free some space',
    );
  });

  test('and says nothing when the reader of its help has gone', async () => {
    const { child, ended } = folder().start('--help');
    child.stdout.destroy();
    expect(await ended).toMatchObject({ status: 0, stderr: '' });
  });

  test('of a domain that does not exist', async () => {
    const place = await databases.create();
    expect(await new CommandLine(place.data, place).refusal('status --domain acme')).toContain('no domain "acme"');
  });
});
