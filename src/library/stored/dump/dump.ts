import type { Session } from '../../../store/connection/database.js';
import { getDomain } from '../../../store/domains.js';
import { framed } from '../../../store/dump/frame.js';
import { groupLines } from '../../../store/dump/write-dump.js';
import { eraseBeforeDump } from '../../../store/erasures.js';
import { catchUp } from '../../../store/follow/catch-up.js';
import { followNames } from '../../../store/follow/follows.js';
import { getGroup, type GroupRow, listGroupNames } from '../../../store/groups.js';
import { Spool } from '../../../store/spool.js';
import type { Context } from '../context.js';

/** One group, or all of a domain's. It is fetched whole before its first byte is given, so a slow reader holds no connection. */
export async function* dumpGroups(
  { database, settings }: Context,
  { domain, name }: { domain: string; name?: string },
): AsyncGenerator<Uint8Array> {
  async function* groups(session: Session): AsyncGenerator<GroupRow> {
    // The default domain is there for its users before its first group is.
    if (name === undefined && domain !== 'default') await getDomain(session, domain);
    for (const one of name === undefined ? await listGroupNames(session, domain) : [{ domain, name }])
      yield await getGroup(session, one);
  }

  async function* lines(session: Session): AsyncGenerator<string> {
    for await (const group of groups(session)) yield* groupLines(session, group);
  }

  // As the next cycle would, take in what the followed tables have queued, and what was erased.
  for await (const { id } of groups(database)) {
    for (const follow of await followNames(database, id)) await catchUp(database, follow);
    await eraseBeforeDump(database, id);
  }

  const spool = new Spool(settings.data);
  try {
    await database.transaction(async (session) => {
      for await (const page of framed(lines(session))) await spool.add(page);
    }, 'repeatable read, read only');
    yield* spool.pages();
  } finally {
    await spool.close();
  }
}
