import type { Session } from '../../../store/connection/database.js';
import { getDomain } from '../../../store/domains.js';
import { framed } from '../../../store/dump/frame.js';
import { groupLines } from '../../../store/dump/write-dump.js';
import { getGroup, listGroupNames } from '../../../store/groups.js';
import { Spool } from '../../../store/spool.js';
import type { Context } from '../context.js';

/** One group, or all of a domain's. It is fetched whole before its first byte is given, so a slow reader holds no connection. */
export async function* dumpGroups(
  { database, settings }: Context,
  { domain, name }: { domain: string; name?: string },
): AsyncGenerator<Uint8Array> {
  async function* lines(session: Session): AsyncGenerator<string> {
    // The default domain is there for its users before its first group is.
    if (name === undefined && domain !== 'default') await getDomain(session, domain);
    const names = name === undefined ? await listGroupNames(session, domain) : [{ domain, name }];
    for (const one of names) yield* groupLines(session, await getGroup(session, one));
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
