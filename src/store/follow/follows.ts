import type { Side } from '../../core/node-table.js';
import type { Database, Session } from '../connection/database.js';
import { sqlState } from '../connection/faults.js';
import { sql } from '../sql.js';
import { type Relation, tableTree, triggersOf } from './catalog.js';
import { whenTablesAreFree } from './locks.js';
import { type Trigger, triggersFor } from './script.js';

export interface StoredFollow {
  name: string;
  side: Side;
  /** That of its exclusions. Null where the rows are nodes. */
  reason: string | null;
  isOneWay: boolean;
  isTable: boolean;
  failure: string | null;
  /** Columns that the relation has had, and now lacks. */
  lostColumns: string[];
  /** The relation that is read, and then the watched tables. */
  relations: FoundRelation[];
  rejected: { fault: RowFault; rows: number; examples: string[] }[];
}

export type RowFault = 'blank-id' | 'long-id' | 'repeated-id' | 'too-large' | 'other-side' | 'unreadable';

export interface FoundRelation {
  /** Null if it is gone. */
  oid: number | null;
  /** Quoted, with its schema. */
  name: string;
  /** As they were given, and as they are called today: null for one that is gone. */
  givenColumns: string[];
  keyColumns: (string | null)[];
  routine: string;
}

/** Those of nodes come first. */
export function readFollows(session: Session, groupId: string): Promise<StoredFollow[]> {
  return sql<StoredFollow>`
    select name, side, reason, is_one_way as "isOneWay", is_table as "isTable", failure,
      to_json(array(
        select unnest(seen_columns) from matchloom.found_relations where (follow, place) = (f.name, 0) and relid is not null
        except select attname::text collate "default" from matchloom.found_relations join pg_catalog.pg_attribute on attrelid = relid
        where (follow, place) = (f.name, 0) order by 1)) as "lostColumns",
      (select json_agg(json_build_object('oid', relid::bigint, 'name', name, 'givenColumns', given_columns,
                                         'keyColumns', key_columns, 'routine', routine) order by place)
       from matchloom.found_relations where follow = f.name) as relations,
      (select coalesce(json_agg(faults order by fault), '[]') from (
         select fault, count(*) as rows, (array_agg(left(key, 40) order by key))[:3] as examples
         from matchloom.rejected_keys where follow = f.name group by fault) faults) as rejected
    from matchloom.follows f where group_id = ${groupId} order by reason nulls first, side`.rows(session);
}

export async function followNames(session: Session, groupId: string): Promise<string[]> {
  const rows = await sql<{ name: string }>`
    select name from matchloom.follows where group_id = ${groupId} order by reason nulls first, side`.rows(session);
  return rows.map(({ name }) => name);
}

/** The triggers that the watched tables should have, and that do not fire. */
export async function idleTriggers(
  session: Session,
  { relations }: StoredFollow,
): Promise<Record<'missing' | 'disabled', Trigger[]>> {
  const idle = { missing: [] as Trigger[], disabled: [] as Trigger[] };
  for (const [routine, oid] of new Map(relations.slice(1).map((table) => [table.routine, table.oid]))) {
    const tree: Relation[] = oid === null ? [] : await tableTree(session, oid);
    if (tree.length === 0) continue;
    const found = new Map((await triggersOf(session, routine)).map((one) => [`${one.table} ${one.name}`, one]));
    for (const trigger of triggersFor(routine, tree)) {
      const made = found.get(`${trigger.table.oid} ${trigger.name}`);
      if (!made?.isEnabled) idle[made ? 'disabled' : 'missing'].push(trigger);
    }
  }
  return idle;
}

/** Makes the missing triggers, where matchloom's role may. One that was disabled is someone's decision. */
export async function mendTriggers(database: Database, follow: StoredFollow, seconds: number): Promise<void> {
  const { missing } = await idleTriggers(database, follow);
  const allowed = missing.filter(({ table }) => table.mayUseSchema && table.mayTrigger && table.kind !== 'f');
  if (allowed.length === 0) return;
  const script = allowed.map(({ statement }) => statement).join('\n');
  await whenTablesAreFree(database, { seconds }, (session) => session.query(script));
}

/** With their functions and triggers, and any that a dropped group had to leave behind. */
export async function deleteFollows(session: Session, names: string[]): Promise<void> {
  await sql`delete from matchloom.follows where name = any (${names}::text[])`.run(session);
  await session.query('select matchloom.drop_unused_triggers()');
}

/** How many of a side's nodes have no row in a relation. Both names must be quoted. */
export async function countLacking(
  session: Session,
  { groupId, side, relation, column }: { groupId: string; side: Side; relation: string; column: string },
): Promise<{ deleting: number; of: number }> {
  const { rows } = await session.query<{ deleting: number; of: number }>(
    `select count(*) filter (where found.id is null) as deleting, count(*) as of
     from matchloom.nodes left join (select distinct matchloom.id_text(r.${column}) collate "C" as id from ${relation} r) found
       on found.id = reference_id
     where group_id = $1 and side = $2`,
    [groupId, side],
  );
  return rows[0];
}

/** Fails as a cycle's read would, for want of a right or under a row security policy. */
export async function tryReading(session: Session, relation: string): Promise<void> {
  await session.query(`set local row_security = off; set local search_path = pg_catalog, pg_temp;
    select to_jsonb(r.*) is null from ${relation} r limit 0`);
}

/** The nodes or exclusions that a follow has now. */
export async function countFollowed(session: Session, name: string): Promise<number> {
  const [{ count }] = await sql<{ count: number }>`
    select coalesce(sum(case when reason is null
      then (select count(*) from matchloom.nodes where group_id = f.group_id and side = any (matchloom.followed_sides(f)))
      else (select count(*) from matchloom.exclusions where (group_id, reason) = (f.group_id, f.reason)) end), 0)::bigint as count
    from matchloom.follows f where name = ${name}`.rows(session);
  return count;
}

/** Those of the ids that the side's relation has a row for. None if it cannot be read. */
export async function stillFollowed(database: Database, groupId: string, side: Side, ids: string[]): Promise<string[]> {
  const rows = await sql<{ id: string }>`
    select unnest(matchloom.present_keys(f, ${ids}::text[])) as id from matchloom.follows f
    where group_id = ${groupId} and reason is null and ${side} = any (matchloom.followed_sides(f))`
    .rows(database)
    .catch((error: unknown) => (sqlState(error) ? [] : Promise.reject(error as Error)));
  return rows.map(({ id }) => id);
}
