import type { Command } from 'commander';
import type { Group } from '../library/api/group.js';
import type { Matchloom } from '../library/api/matchloom.js';
import type { Context } from './context.js';
import { flagsOf, settingsOf } from './flags.js';

/** Opens the database that the command's flags name, for the length of `use`. */
export async function withDatabase<Result>(
  command: Command,
  use: (matchloom: Matchloom) => Promise<Result>,
): Promise<Result> {
  const settings = settingsOf(command);
  const { openMatchloom } = await import('../library/open.js');
  const matchloom = await openMatchloom(settings);
  try {
    return await use(matchloom);
  } finally {
    await matchloom.close();
  }
}

export function withGroup<Result>(
  command: Command,
  name: string,
  { signal }: Pick<Context, 'signal'>,
  use: (group: Group) => Promise<Result>,
): Promise<Result> {
  return withDatabase(command, (matchloom) => use(matchloom.group(name, { domain: flagsOf(command).domain, signal })));
}
