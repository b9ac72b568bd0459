import type { Exclusion, HiddenFrom } from '../core/exclusion.js';
import type { IdPair } from '../core/node-table.js';
import { barredPairs, excludedPairs, IS_IN_FORCE, type ListsOf } from './barred.js';
import type { Session } from './connection/database.js';
import { type Sql, sql } from './sql.js';

const PAIRS_PER_STATEMENT = 10_000;

/** Returns how many were new. */
export function insertExclusions(session: Session, groupId: string, pairs: IdPair[], reason: string): Promise<number> {
  return runInBatches(
    session,
    pairs,
    (batch) => sql`insert into matchloom.exclusions (group_id, reference_id, matched_reference_id, reason)
      select ${groupId}::uuid, one, other, ${reason}::text from ${batch} on conflict do nothing`,
  );
}

/** Returns how many were there. */
export function deleteExclusions(session: Session, groupId: string, pairs: IdPair[], reason: string): Promise<number> {
  return runInBatches(
    session,
    pairs,
    (batch) => sql`delete from matchloom.exclusions where ctid = any (array(
      select (select ctid from matchloom.exclusions
              where (group_id, reference_id, matched_reference_id, reason) = (${groupId}::uuid, one, other, ${reason}::text))
      from ${batch}))`,
  );
}

/** The partners that are barred from these owners' lists, in the order of their ids. */
export function barredFrom(
  session: Session,
  lists: ListsOf,
  ownerIds: string[],
): Promise<{ owner: string; partner: string }[]> {
  return sql<{ owner: string; partner: string }>`
    select distinct owner_id as owner, partner_id as partner from (${barredPairs(lists)}) barred
    where owner_id = any (${ownerIds}::text[]) order by 2`.rows(session);
}

/** As `barredFrom`, with each reason. */
export function reasonsBarring(
  session: Session,
  lists: ListsOf,
  ownerIds: string[],
): Promise<{ owner: string; partner: string; reason: string }[]> {
  return sql<{ owner: string; partner: string; reason: string }>`
    select owner_id as owner, partner_id as partner, reason from (${barredPairs(lists)}) barred
    where owner_id = any (${ownerIds}::text[])`.rows(session);
}

/** The first few reasons for which any of these pairs is barred. */
export async function reasonsOf(session: Session, groupId: string, pairs: IdPair[]): Promise<string[]> {
  const rows = await sql<{ reason: string }>`
    select distinct reason from ${asTable(pairs)}, lateral (
      select reason from matchloom.exclusions
      where (group_id, reference_id, matched_reference_id) = (${groupId}::uuid, one, other) offset 0) x
    order by reason limit 5`.rows(session);
  return rows.map(({ reason }) => reason);
}

/** A hash of the ids and values of a side's nodes that exclusions name; null if they name none. */
export async function digestOfExcluded(session: Session, lists: ListsOf): Promise<string | null> {
  const [{ digest }] = await sql<{ digest: string | null }>`
    select encode(sha256(string_agg(sha256(textsend(reference_id || metadata::text)), '' order by reference_id)), 'hex') as digest
    from matchloom.nodes where group_id = ${lists.groupId} and side = ${lists.side}
      and reference_id in (select owner_id from (${excludedPairs(lists)}) excluded)`.rows(session);
  return digest;
}

/** The exclusions in force that hold this id in either place. */
export async function exclusionsNaming(session: Session, groupId: string, id: string): Promise<Exclusion[]> {
  const holding = (column: Sql): Sql => sql`
    select reference_id as one, matched_reference_id as other, hidden_from as "hiddenFrom" from matchloom.exclusions
    where group_id = ${groupId} and ${column} = ${id} and ${IS_IN_FORCE}`;
  const rows = await sql<{ one: string; other: string; hiddenFrom: HiddenFrom }>`
    ${holding(sql`reference_id`)} union ${holding(sql`matched_reference_id`)}`.rows(session);
  return rows.map(({ one, other, hiddenFrom }) => [one, other, hiddenFrom]);
}

/** `statement` reads the columns `one` and `other`. Returns how many rows it touched. */
async function runInBatches(session: Session, pairs: IdPair[], statement: (batch: Sql) => Sql): Promise<number> {
  let total = 0;
  for (let start = 0; start < pairs.length; start += PAIRS_PER_STATEMENT) {
    total += (await statement(asTable(pairs.slice(start, start + PAIRS_PER_STATEMENT))).run(session)).rowCount;
  }
  return total;
}

function asTable(pairs: IdPair[]): Sql {
  const [ones, others] = [0, 1].map((end) => pairs.map((pair) => pair[end]));
  return sql`unnest(${ones}::text[], ${others}::text[]) pair (one, other)`;
}
