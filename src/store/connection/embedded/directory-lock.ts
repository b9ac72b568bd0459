import { closeSync, constants, ftruncateSync, openSync, readFileSync, writeSync } from 'node:fs';
import { createRequire } from 'node:module';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { MatchloomError } from '../../../core/errors.js';
import { explainMachineFault } from '../../../core/machine-faults.js';
import { makePrivateDirectory, PRIVATE_FILE, restrictToOwner } from '../../../core/private-files.js';

// On Alpine the package looks for a musl build, which it lacks. Its Linux build calls only what musl has too.
const require = createRequire(import.meta.url);
const builds = join(dirname(require.resolve('fs-native-extensions')), 'prebuilds');
const native = require(join(builds, `${process.platform}-${process.arch}`, 'fs-native-extensions.node')) as {
  tryLock(file: number, offset: 0, length: 0, exclusive: true): void;
};

/**
 * Makes a directory and locks it, giving the function that unlocks it, or else who holds it.
 * The system drops the lock when its process dies, so none is ever stale.
 */
export function lockDirectory(directory: string): { unlock: () => void } | { holder: string } {
  const path = join(directory, 'lock');
  let file: number | undefined;
  try {
    makePrivateDirectory(directory);
    // Not to append: Windows cannot truncate a file that is open for that.
    const opened = (file = openSync(path, constants.O_RDWR | constants.O_CREAT, PRIVATE_FILE));
    if (!tryLock(opened)) {
      closeSync(opened);
      return { holder: holderIn(path) };
    }
    restrictToOwner(path);
    ftruncateSync(opened);
    writeSync(opened, `process ${process.pid} on ${hostname()}, since ${new Date().toISOString()}`);
    return { unlock: () => closeSync(opened) };
  } catch (cause) {
    if (file !== undefined) closeSync(file);
    throw (
      explainMachineFault(cause) ??
      new MatchloomError({
        code: 'bad-data-directory',
        problem: `Cannot use the directory ${directory}: ${(cause as Error).message}.`,
        fix: 'Name a data directory that you can write to.',
        cause,
      })
    );
  }
}

function tryLock(file: number): boolean {
  try {
    native.tryLock(file, 0, 0, true);
    return true;
  } catch (error) {
    // Windows says EBUSY.
    if (['EAGAIN', 'EBUSY'].includes((error as NodeJS.ErrnoException).code ?? '')) return false;
    throw error;
  }
}

function holderIn(path: string): string {
  try {
    return readFileSync(path, 'utf8') || 'another process';
  } catch {
    // Windows does not let a locked file be read.
    return 'another process';
  }
}
