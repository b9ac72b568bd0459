import type { Exclusion, HiddenFrom } from '../core/exclusion.js';
import type { IdPair } from '../core/node-table.js';
import { barredPairs, excludedPairs, IS_IN_FORCE, type ListsOf } from './barred.js';
import type { Session } from './connection/database.js';
import { raw, type Sql, sql } from './sql.js';

const PAIRS_PER_STATEMENT = 10_000;

/** A row of `exclusions`. */
export interface ExclusionRow {
  referenceId: string;
  matchedReferenceId: string;
  hiddenFrom: HiddenFrom;
  reason: string;
  expiresAt: Date | null;
}

export type ExclusionKey = [referenceId: string, matchedReferenceId: string, hiddenFrom: string, reason: string];

const KEY = raw('reference_id, matched_reference_id, hidden_from, reason');

/** One that is there already takes the new end. Returns how many were new, or had another end. */
export function insertExclusions(
  session: Session,
  groupId: string,
  exclusions: Exclusion[],
  { reason, expiresAt }: Pick<ExclusionRow, 'reason' | 'expiresAt'>,
): Promise<number> {
  return runInBatches(
    session,
    exclusions,
    (batch) => sql`
      insert into matchloom.exclusions as x (group_id, ${KEY}, expires_at)
      select distinct ${groupId}::uuid, one, other, way, ${reason}::text, ${expiresAt?.toISOString()}::text::timestamptz
      from ${batch} order by 2, 3, 4
      on conflict (group_id, ${KEY}) do update set expires_at = excluded.expires_at
      where x.expires_at is distinct from excluded.expires_at`,
  );
}

/** Returns how many were there. */
export function deleteExclusions(
  session: Session,
  groupId: string,
  exclusions: Exclusion[],
  reason: string,
): Promise<number> {
  return runInBatches(
    session,
    exclusions,
    (batch) => sql`delete from matchloom.exclusions where ctid = any (array(
      select (select ctid from matchloom.exclusions where (group_id, ${KEY}) = (${groupId}::uuid, one, other, way, ${reason}::text))
      from ${batch}))`,
  );
}

/** Each pair is a node of the side and its heir, who gets a copy of its exclusions. Of two ends, the later holds. */
export async function inheritExclusions(
  session: Session,
  { groupId, side, bipartite }: ListsOf & { bipartite: boolean },
  heirs: IdPair[],
): Promise<void> {
  const copy = (column: string, ids: string): Promise<number> =>
    runInBatches(
      session,
      heirs,
      (batch) => sql`
        insert into matchloom.exclusions as x (group_id, ${KEY}, expires_at)
        select group_id, ${raw(ids)}, hidden_from, reason, nullif(max(coalesce(expires_at, 'infinity')), 'infinity')
        from ${batch}, lateral (select * from matchloom.exclusions where (group_id, ${raw(column)}) = (${groupId}::uuid, one) offset 0) held
        group by 1, 2, 3, 4, 5
        on conflict (group_id, ${KEY}) do update set expires_at = excluded.expires_at
        where x.expires_at < coalesce(excluded.expires_at, 'infinity')`,
    );
  if (side === 'left') await copy('reference_id', 'other, matched_reference_id');
  if (side === 'right' || !bipartite) await copy('matched_reference_id', 'reference_id, other');
}

/** In the order of their keys, expired ones too. `id` keeps those that hold it in either place. */
export function readExclusionPage(
  session: Session,
  groupId: string,
  { id, reason, after, limit }: { id?: string; reason?: string; after?: ExclusionKey; limit: number },
): Promise<ExclusionRow[]> {
  const ofGroup = sql`select * from matchloom.exclusions where group_id = ${groupId}`;
  const rows =
    id === undefined
      ? ofGroup
      : sql`${ofGroup} and reference_id = ${id} union ${ofGroup} and matched_reference_id = ${id}`;
  const [one, other, way, why] = after ?? ['', '', '', ''];
  return sql<ExclusionRow>`
    select reference_id as "referenceId", matched_reference_id as "matchedReferenceId", hidden_from as "hiddenFrom", reason,
           case when expires_at < '10000-01-01Z' then greatest(expires_at, '0001-01-01Z') end as "expiresAt"
    from (${rows}) x
    where (${KEY}) > (${one}, ${other}, ${way}, ${why}) and ${reason === undefined ? raw('true') : sql`reason = ${reason}`}
    order by ${KEY} limit ${limit}`.rows(session);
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

/** The partners that these owners may not be assigned, once for each reason. An exclusion in either direction counts. */
export function reasonsBarring(
  session: Session,
  lists: ListsOf,
  ownerIds: string[],
): Promise<{ owner: string; partner: string; reason: string }[]> {
  return sql<{ owner: string; partner: string; reason: string }>`
    select distinct owner_id as owner, partner_id as partner, reason from (${excludedPairs(lists)}) excluded
    where owner_id = any (${ownerIds}::text[])`.rows(session);
}

/** The first few reasons for which a list that one of these exclusions names is barred. */
export async function reasonsOf(session: Session, groupId: string, exclusions: Exclusion[]): Promise<string[]> {
  const rows = await sql<{ reason: string }>`
    select distinct reason from ${asTable(exclusions)}, lateral (
      select reason from matchloom.exclusions
      where (group_id, reference_id, matched_reference_id) = (${groupId}::uuid, one, other)
        and (way = 'both' or hidden_from in ('both', way)) and ${IS_IN_FORCE} offset 0) x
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

/** `statement` reads the columns `one`, `other` and `way`. Returns how many rows it touched. */
async function runInBatches(session: Session, pairs: Exclusion[], statement: (batch: Sql) => Sql): Promise<number> {
  let total = 0;
  for (let start = 0; start < pairs.length; start += PAIRS_PER_STATEMENT) {
    total += (await statement(asTable(pairs.slice(start, start + PAIRS_PER_STATEMENT))).run(session)).rowCount;
  }
  return total;
}

function asTable(pairs: Exclusion[]): Sql {
  const [ones, others] = [0, 1].map((end) => pairs.map((pair) => pair[end]));
  const ways = pairs.map(([, , hiddenFrom = 'both']) => hiddenFrom);
  return sql`unnest(${ones}::text[], ${others}::text[], ${ways}::text[]) pair (one, other, way)`;
}
