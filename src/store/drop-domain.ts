import { noSuchDomain } from '../core/no-such-domain.js';
import type { Database, Session } from './connection/database.js';
import { raw, sql, type Sql } from './sql.js';

/** How many rows the embedded database deletes at a time: about a tenth of a second of its one connection. */
const SLICE = 2000;

interface StoredGroup {
  id: string;
  firstSlot: number;
  nextKey: number;
}

/**
 * Deletes a domain with its keys and groups. It takes many transactions, so that other domains are served between. The
 * first shuts the domain; if a later one fails, calling it again does the rest.
 */
export async function dropDomain(
  database: Database,
  name: string,
  onGroupDropped: (groupId: string) => Promise<void>,
): Promise<void> {
  const domainId = await shutDomain(database, name);
  for (const group of await groupsOf(database, domainId)) {
    if (database.driver.embedded) await emptyInSlices(database, group);
    await withoutDeadline(database, (session) => sql`delete from matchloom.groups where id = ${group.id}`.run(session));
    await onGroupDropped(group.id);
  }
  const madeSince = await withoutDeadline(database, async (session) => {
    await sql`select from matchloom.domains where id = ${domainId} for update`.run(session);
    const groups = await groupsOf(session, domainId);
    await sql`delete from matchloom.api_keys where domain_id = ${domainId}`.run(session);
    await sql`delete from matchloom.domains where id = ${domainId}`.run(session);
    // A followed table that was too busy to lose its triggers has left its keys behind.
    await session.query(
      'delete from matchloom.queued_keys q where not exists (select from matchloom.follows where name = q.follow)',
    );
    await deleteJobEvents(session, domainId);
    return groups;
  });
  for (const { id } of madeSince) await onGroupDropped(id);
}

/** From here on no key opens it, and the scheduler begins no cycle in it. */
async function shutDomain(database: Database, name: string): Promise<string> {
  const [domain] = await sql<{ id: string }>`
    with domain as (update matchloom.domains set active = false where name = ${name} returning id),
         keys as (delete from matchloom.api_keys where domain_id = (select id from domain))
    select id from domain`.rows(database);
  if (!domain) throw noSuchDomain(name);
  return domain.id;
}

function groupsOf(session: Session, domainId: string): Promise<StoredGroup[]> {
  return sql<StoredGroup>`
    select g.id, s.first_slot as "firstSlot", s.next_key as "nextKey"
    from matchloom.groups g join matchloom.group_states s on s.group_id = g.id where g.domain_id = ${domainId}`.rows(
    session,
  );
}

/** Only the tables that grow with a group. Deleting the group's row covers all the others. */
async function emptyInSlices(database: Database, { id, firstSlot, nextKey }: StoredGroup): Promise<void> {
  // Ends a running cycle, and those that were asked for.
  await sql`
    with requests as (delete from matchloom.requests where group_id = ${id})
    update matchloom.group_states set lease_token = null, claim_token = null where group_id = ${id}`.run(database);
  const ofGroup = sql`group_id = ${id}`;
  const large: Record<string, Sql> = {
    assignment_rows: sql`run_id = any (array(select id from matchloom.assignment_runs where ${ofGroup}))`,
    nodes: ofGroup,
    exclusions: ofGroup,
    lists: sql`slot between ${firstSlot} and ${firstSlot + nextKey}`,
    taken_nodes: ofGroup,
    taken_exclusions: ofGroup,
    changes: ofGroup,
    hidings: ofGroup,
    list_changes: ofGroup,
    kept_allowances: sql`fit_id = any (array(select id from matchloom.kept_fits where ${ofGroup}))`,
  };
  for (const [name, isOwn] of Object.entries(large)) {
    const table = raw(`matchloom.${name}`);
    const slice = sql`delete from ${table} where ctid = any (array(select ctid from ${table} where ${isOwn} limit ${SLICE}))`;
    while ((await slice.run(database)).rowCount === SLICE);
  }
}

/** A delete takes as long as the group is large, and locks no row of another domain. */
function withoutDeadline<Value>(database: Database, work: (session: Session) => Promise<Value>): Promise<Value> {
  return database.transaction(async (session) => {
    if (!database.driver.embedded) await session.query('set local statement_timeout = 0');
    return work(session);
  });
}

/** The job engine's history names domains by their ids. Its tables exist once a service has run. */
async function deleteJobEvents(session: Session, domainId: string): Promise<void> {
  if ((await session.query(`select where to_regclass('matchloom.event') is not null`)).rowCount === 0) return;
  await sql`delete from matchloom.event where strpos(data::text, ${domainId}) > 0`.run(session);
}
