import { randomBytes } from 'node:crypto';
import { chmod, link, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Logger } from 'pino';
import { MatchloomError } from '../core/errors.js';
import { makePrivateDirectory, PRIVATE_FILE } from '../core/private-files.js';
import { SETTINGS } from '../core/settings.js';

/** The admin token that is kept in the data directory. The first call makes it. */
export async function keptAdminToken(data: string, logger: Logger): Promise<string> {
  const file = join(data, 'admin-token');
  const made = `mla_${randomBytes(32).toString('hex')}`;
  const failure = await writeUnlessThere(file, `${made}\n`).catch((error: unknown) => error);
  const kept = await readFile(file, 'utf8').catch(() => undefined);
  if (kept === undefined) {
    // With a Postgres server the directory may be read-only. Keys still open their domains.
    logger.warn(
      { event: 'admin-token-not-kept', err: failure, file },
      'The admin token cannot be kept. Give one in MATCHLOOM_ADMIN_TOKEN.',
    );
    return made;
  }
  const token = SETTINGS.adminToken.read(kept.trim());
  if (token === undefined) throw unusable(`${file} holds no token.`);
  await chmod(file, PRIVATE_FILE).catch((cause: Error) => {
    throw unusable(`${file} cannot be closed to other accounts: ${cause.message}.`);
  });
  return token;
}

/** By a link, so that the file is whole from its first moment, and processes that start together agree on one. */
async function writeUnlessThere(file: string, text: string): Promise<void> {
  const draft = `${file}.${randomBytes(6).toString('hex')}`;
  makePrivateDirectory(dirname(file));
  try {
    await writeFile(draft, text, { flag: 'wx', mode: PRIVATE_FILE, flush: true });
    await link(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}

function unusable(problem: string): MatchloomError {
  const fix = 'Delete the file, and a new token is made. Or give one in MATCHLOOM_ADMIN_TOKEN.';
  return new MatchloomError({ code: 'bad-admin-token', problem, fix });
}
