import { execFile, spawnSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { describeOnEmbedded, scratchDirectories } from '../support/databases.js';
import { SHORT_RUN_FLAGS } from '../support/node-flags.js';

const SCRIPT = fileURLToPath(new URL('full-disk.mjs', import.meta.url));

/** For `unshare`: runs a command that alone sees a small file system on `directory`. */
function onSmallDisk(directory: string, ...command: string[]) {
  return ['-rm', 'sh', '-c', 'mount -t tmpfs -o size=96m tmpfs "$0" && exec "$@"', directory, ...command];
}

describeOnEmbedded('a disk that fills up', (databases) => {
  const newDirectory = scratchDirectories();

  test('fails the cycle with the cause, keeps the lists, and the next cycle converges', async (context) => {
    context.skip(
      spawnSync('unshare', onSmallDisk(tmpdir(), 'true')).status !== 0,
      'This system allows no private mount.',
    );
    const [{ data: template }, disk] = [await databases.create(), newDirectory()];
    const { stdout } = await promisify(execFile)(
      'unshare',
      onSmallDisk(disk, process.execPath, ...SHORT_RUN_FLAGS, SCRIPT, template, disk),
      {
        timeout: 150_000,
      },
    );
    expect(JSON.parse(stdout)).toEqual({
      failure: { problem: expect.stringContaining('No space'), fix: expect.stringContaining('Free some space') },
      panic: expect.stringMatching(/has stopped: .*No space[^]*Free some space/),
      notes: expect.arrayContaining([expect.stringContaining('Cannot write checkpoints')]),
      keptLists: true,
      listsWritten: 600,
      ok: true,
    });
  });
});
