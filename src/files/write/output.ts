import { randomUUID } from 'node:crypto';
import {
  closeSync,
  fchmodSync,
  openSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeSync,
} from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { fileError } from '../file-error.js';

/** Resolves once the bytes may be overwritten. */
export type Write = (bytes: Uint8Array | string) => Promise<void>;

/** Whether the reader has gone, as `| head` does. That is no failure. */
export function isClosedPipe(error: unknown): boolean {
  const cause = (error as Error | undefined)?.cause ?? error;
  return (cause as NodeJS.ErrnoException | undefined)?.code === 'EPIPE';
}

export function isStandardOutput(path: string | undefined): path is undefined | '-' | '/dev/stdout' {
  return path === undefined || path === '-' || path === '/dev/stdout';
}

/** Runs `produce` with a way to write to a file, or to standard output. A file appears whole, or not at all. */
export async function withOutput<Result>(
  path: string | undefined,
  produce: (write: Write) => Promise<Result>,
): Promise<Result> {
  if (isStandardOutput(path)) return produce(writeStandardOutput);
  const existing = explained(path, () => statSync(path, { throwIfNoEntry: false }));
  // A device or a pipe cannot be replaced by another file.
  if (existing && !existing.isFile()) return writeInPlace(path, produce);

  const target = explained(path, () => followLinks(path));
  const draft = join(dirname(target), `.matchloom-${randomUUID()}.part`);
  const descriptor = explained(path, () => openSync(draft, 'wx', existing?.mode));
  const discard = (): void => rmSync(draft, { force: true });
  process.once('exit', discard);
  try {
    let result: Result;
    try {
      if (existing) explained(path, () => fchmodSync(descriptor, existing.mode));
      result = await produce(async (bytes) => explained(path, () => writeAll(descriptor, bytes)));
    } finally {
      explained(path, () => closeSync(descriptor));
    }
    explained(path, () => renameSync(draft, target));
    return result;
  } finally {
    process.off('exit', discard);
    discard();
  }
}

async function writeInPlace<Result>(path: string, produce: (write: Write) => Promise<Result>): Promise<Result> {
  const fail = (error: unknown): never => {
    throw fileError(error, 'write', path);
  };
  const file = await open(path, 'w').catch(fail);
  try {
    return await produce((bytes) => file.writeFile(bytes).catch(fail));
  } finally {
    await file.close();
  }
}

function writeStandardOutput(bytes: Uint8Array | string): Promise<void> {
  // The callback reports a failure. With no listener, the event for it would end the process.
  if (process.stdout.listenerCount('error') === 0) process.stdout.on('error', () => {});
  return new Promise((written, failed) => {
    process.stdout.write(bytes, (error) => (error ? failed(fileError(error, 'write', 'standard output')) : written()));
  });
}

function writeAll(descriptor: number, content: Uint8Array | string): void {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  for (let done = 0; done < bytes.length;) done += writeSync(descriptor, bytes, done);
}

/** Writing through a link must change the file that it points to, even one that is yet to be made. */
function followLinks(path: string): string {
  try {
    return followLinks(resolve(realpathSync(dirname(path)), readlinkSync(path)));
  } catch {
    return path;
  }
}

function explained<Result>(path: string, call: () => Result): Result {
  try {
    return call();
  } catch (error) {
    throw fileError(error, 'write', path);
  }
}
