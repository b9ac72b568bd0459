// What Postgres's catalog says of an application's tables. Nothing here locks them, or needs a right to them.
import type { Session } from '../connection/database.js';
import { sql, type Sql } from '../sql.js';

export interface Relation {
  oid: number;
  schema: string;
  name: string;
  /** Quoted, with its schema. */
  sqlName: string;
  /** `pg_class.relkind`: `r` is a table, `p` a partitioned one, `v` a view. */
  kind: string;
  /** The table of which it is a partition or child. */
  parent: string | null;
  /** Whether matchloom's role has these rights. */
  mayUseSchema: boolean;
  maySelect: boolean;
  mayTrigger: boolean;
  columns: RelationColumn[];
}

export interface RelationColumn {
  name: string;
  sqlName: string;
  type: string;
  /** Its values are spelt alike in every session. */
  canBeKey: boolean;
  leadsIndex: boolean;
}

/** To follow one would never end. Others in matchloom's schema may be an application's, which a role of that name put there. */
const WRITTEN_BY_TRIGGERS = 'nodes exclusions changes hidings assignment_departures queued_keys rejected_keys'.split(
  ' ',
);

function relationsWhere(session: Session, condition: Sql, order = sql`n.nspname, c.relname`): Promise<Relation[]> {
  return sql<Relation>`
    select c.oid::bigint, n.nspname::text as schema, c.relname::text as name, c.relkind::text as kind,
      format('%I.%I', n.nspname, c.relname) as "sqlName",
      (select inhparent::regclass::text from pg_catalog.pg_inherits where inhrelid = c.oid limit 1) as parent,
      has_schema_privilege(n.oid, 'usage') as "mayUseSchema", has_table_privilege(c.oid, 'select') as "maySelect",
      has_table_privilege(c.oid, 'trigger') as "mayTrigger",
      (select coalesce(json_agg(json_build_object(
          'name', attname, 'sqlName', quote_ident(attname), 'type', format_type(atttypid, atttypmod),
          'canBeKey', t.typcategory in ('S', 'E') or t.typoutput::text ~ '^(int[248]out|numeric_out|uuid_out)$',
          'leadsIndex', exists (select from pg_catalog.pg_index where indrelid = c.oid and indkey[0] = attnum)
        ) order by attnum), '[]')
       from pg_catalog.pg_attribute join pg_catalog.pg_type t on t.oid = atttypid
       where attrelid = c.oid and attnum > 0) as columns
    from pg_catalog.pg_class c join pg_catalog.pg_namespace n on n.oid = c.relnamespace
    where c.relkind in ('r', 'p', 'v', 'm', 'f') and not (n.nspname = 'matchloom' and c.relname::text = any (${WRITTEN_BY_TRIGGERS}::text[]))
      and ${condition}
    order by ${order}`.rows(session);
}

/** A name as it is spelt, or else as SQL reads it: `Users` finds `"Users"` if there is one, and otherwise `users`. */
export async function findRelation(session: Session, given: string): Promise<Relation | undefined> {
  for (const parts of [[given], given.split('.'), partsOf(given)]) {
    if (parts.length < 1 || parts.length > 2 || given.includes('\0')) continue;
    const schemas = parts.length === 2 ? sql`array[${parts[0]}::text]` : sql`current_schemas(false)::text[]`;
    const [found] = await relationsWhere(
      session,
      sql`c.relname::text = ${parts.at(-1)} and n.nspname::text = any (${schemas})`,
      sql`n.nspname = 'matchloom', array_position(${schemas}, n.nspname::text collate "default")`,
    );
    if (found) return found;
  }
  return undefined;
}

export function findColumn({ columns }: Relation, given: string): RelationColumn | undefined {
  const parts = partsOf(given);
  return (
    columns.find(({ name }) => name === given) ?? columns.find(({ name }) => parts.length === 1 && name === parts[0])
  );
}

/** None if it is no name in SQL. */
function partsOf(name: string): string[] {
  const part = /"(?:[^"]|"")+"|[^".]+/g;
  const parts = name.match(part) ?? [];
  if (parts.join('.') !== name) return [];
  return parts.map((text) =>
    text.startsWith('"')
      ? text.slice(1, -1).replaceAll('""', '"')
      : text.replace(/[A-Z]/g, (capital) => capital.toLowerCase()),
  );
}

/** A table first, and then its partitions or children. */
export function tableTree(session: Session, oid: number): Promise<Relation[]> {
  return relationsWhere(
    session,
    sql`c.oid = any (array(select matchloom.table_tree(${oid})))`,
    sql`c.oid <> ${oid}, n.nspname, c.relname`,
  );
}

/** What a view reads, through any other views, but for the trees of the `watched` tables. */
export function unwatchedTables(session: Session, view: number, watched: number[]): Promise<Relation[]> {
  return relationsWhere(
    session,
    sql`c.relkind <> 'v' and c.oid = any (array(
      with recursive read (relid) as (
        select ${view}::oid union
        select d.refobjid from read
          join pg_catalog.pg_class v on v.oid = relid and v.relkind = 'v'
          join pg_catalog.pg_rewrite r on r.ev_class = relid
          join pg_catalog.pg_depend d on (d.classid, d.objid, d.refclassid) = (r.tableoid, r.oid, v.tableoid)
      )
      select relid from read except select matchloom.table_tree(unnest(${watched}::oid[]))))`,
  );
}

export interface FoundTrigger {
  table: number;
  name: string;
  isEnabled: boolean;
}

export function triggersOf(session: Session, routine: string): Promise<FoundTrigger[]> {
  return sql<FoundTrigger>`
    select tgrelid::bigint as table, tgname::text as name, tgenabled in ('O', 'A') as "isEnabled" from pg_catalog.pg_trigger
    where tgfoid = to_regproc(format('matchloom.%I', ${routine}::text))`.rows(session);
}

/** Quoted. */
export async function ownRole(session: Session): Promise<string> {
  return (await sql<{ role: string }>`select quote_ident(current_user) as role`.rows(session))[0].role;
}

export function quoteName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

/** It reads the same whatever `standard_conforming_strings` is. */
export function quoteText(text: string): string {
  const quoted = `'${text.replaceAll("'", "''")}'`;
  return text.includes('\\') ? `E${quoted.replaceAll('\\', '\\\\')}` : quoted;
}
