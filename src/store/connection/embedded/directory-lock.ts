import { closeSync, ftruncateSync, mkdirSync, openSync, readFileSync, writeSync } from 'node:fs';
import { createRequire } from 'node:module';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { MatchloomError } from '../../../core/errors.js';

const { tryLock } = createRequire(import.meta.url)('fs-native-extensions') as { tryLock: (fd: number) => boolean };

/**
 * Makes a directory and locks it, giving the function that unlocks it, or else who holds it.
 * The system drops the lock when its process dies, so none is ever stale.
 */
export function lockDirectory(directory: string): { unlock: () => void } | { holder: string } {
  const path = join(directory, 'lock');
  let file: number | undefined;
  try {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    const opened = (file = openSync(path, 'a+'));
    if (!tryLock(opened)) {
      closeSync(opened);
      return { holder: holderIn(path) };
    }
    ftruncateSync(opened);
    writeSync(opened, `process ${process.pid} on ${hostname()}, since ${new Date().toISOString()}`);
    return { unlock: () => closeSync(opened) };
  } catch (cause) {
    if (file !== undefined) closeSync(file);
    throw new MatchloomError({
      code: 'bad-data-directory',
      problem: `Cannot use the directory ${directory}: ${(cause as Error).message}.`,
      fix: 'Name a data directory that you can write to.',
      cause,
    });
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
