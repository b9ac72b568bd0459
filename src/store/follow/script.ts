// The SQL that starts a follow. Its names come from those of the group and its tables, so it runs in any copy of the database.
import { createHash } from 'node:crypto';
import type { Side } from '../../core/node-table.js';
import type { GroupName } from '../groups.js';
import { quoteName, quoteText, type Relation, type RelationColumn } from './catalog.js';

export interface FollowPlan {
  group: GroupName;
  side: Side;
  source: Relation;
  /** One for nodes, and two for pairs. */
  key: RelationColumn[];
  oneWay: boolean;
  watched: WatchedTable[];
  /** That of pairs which are followed already, perhaps under earlier names. */
  reason?: string;
}

export interface WatchedTable {
  /** The table, and then its partitions or children. */
  tree: Relation[];
  /** Each holds a key. One with no columns says that a write may change any row. */
  keys: RelationColumn[][];
}

export interface Trigger {
  table: Relation;
  name: string;
  statement: string;
}

const EVENTS = {
  insert: ' referencing new table as new_rows',
  update: ' referencing old table as old_rows new table as new_rows',
  delete: ' referencing old table as old_rows',
  truncate: '',
};

/** The reason of the exclusions that a table of pairs gives. */
function reasonOf({ source, key, reason }: FollowPlan): string | undefined {
  if (key.length === 1) return undefined;
  return reason ?? `follow:${source.sqlName}(${key[0].sqlName},${key[1].sqlName})`;
}

/** A side follows one relation, and a table's pairs are followed once. */
export function followName(plan: FollowPlan): string {
  return digest(plan.group.domain, plan.group.name, reasonOf(plan) ?? plan.side);
}

export function routineOf(plan: FollowPlan, { tree }: WatchedTable): string {
  return `follow_${digest(followName(plan), tree[0].sqlName)}`;
}

function digest(...parts: string[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 12);
}

/** It can be run again, and needs no transaction: a cycle compares every row anew whenever the triggers have changed. */
export function followScript(plan: FollowPlan): string {
  return [
    ...plan.watched.map((table) => triggerFunction(plan, table)),
    registration(plan),
    ...plan.watched.map((table) =>
      triggersFor(routineOf(plan, table), table.tree)
        .map(({ statement }) => statement)
        .join('\n'),
    ),
  ].join('\n\n');
}

/**
 * A statement fires the statement triggers of only the table that it names, so each partition has its own. One that is
 * made later inherits the row trigger, which stands in for them.
 */
export function triggersFor(routine: string, tree: Relation[]): Trigger[] {
  const trigger = (table: Relation, suffix: string, events: string, level: string): Trigger => {
    const name = `matchloom_${routine}_${suffix}`;
    const statement = `create or replace trigger ${name} after ${events} on ${table.sqlName}\n ${level} execute function matchloom.${routine}();`;
    return { table, name, statement };
  };
  return [
    ...tree.flatMap((table) =>
      Object.entries(EVENTS).map(([event, rows]) => trigger(table, event, event, `${rows} for each statement`)),
    ),
    ...(tree[0].kind === 'p' ? [trigger(tree[0], 'row', 'insert or update or delete', ' for each row')] : []),
  ];
}

/**
 * It only gathers keys, since no other function can see a trigger's rows. Everyone may execute it, because Postgres
 * asks that of whoever adds a partition.
 */
function triggerFunction(plan: FollowPlan, table: WatchedTable): string {
  const routine = routineOf(plan, table);
  const isPartitioned = table.tree[0].kind === 'p';
  const keysIn = (rows: string): string =>
    `array(${table.keys.map((key) => `select ${keySql(key)} from ${rows} r`).join(' union all ')})`;
  const byOperation = (old: string, now: string): string => `case tg_op
      when 'UPDATE' then select ${keysIn(old)},
                                ${keysIn(now)} into old_keys, new_keys;
      when 'INSERT' then new_keys := ${keysIn(now)};
      when 'DELETE' then old_keys := ${keysIn(old)};
      else old_keys := '{null}';
    end case;`;
  const ofStatement = byOperation('old_rows', 'new_rows');
  const gather = isPartitioned
    ? `if tg_level = 'ROW' then\n    ${byOperation('(select old.*)', '(select new.*)')}\n    else\n    ${ofStatement}\n    end if;`
    : ofStatement;
  const renamed = (age: string): string =>
    `execute matchloom.written_keys_sql('${routine}', tg_level, '${age}_rows') into ${age}_keys using ${age};`;
  const standDown = `
  if tg_level = 'ROW' and exists (select from pg_trigger where (tgrelid, tgname) = (tg_relid, 'matchloom_${routine}_insert')) then
    return null;
  end if;`;
  const body = `
declare
  -- A null key stands for every key.
  old_keys text[] := '{}';
  new_keys text[] := '{}';
  noted text;
begin${isPartitioned ? standDown : ''}
  begin
    ${gather}
  exception when others then
    -- A column was renamed, or dropped.
    begin
      if tg_op <> 'INSERT' then ${renamed('old')} end if;
      if tg_op <> 'DELETE' then ${renamed('new')} end if;
    exception when others then
      old_keys := '{null}';
    end;
  end;
  -- An assignment costs less than PERFORM.
  noted := matchloom.note_write('${followName(plan)}', tg_relid, tg_op, old_keys, new_keys);
  return null;
end `;
  let tag = '$$';
  while (body.includes(tag)) tag = `$_${tag.slice(1)}`;
  return `create or replace function matchloom.${routine}() returns trigger
language plpgsql security definer set search_path = pg_catalog, pg_temp as ${tag}${body}${tag};
grant execute on function matchloom.${routine}() to public;`;
}

/** As `matchloom.key_sql`. */
function keySql(key: RelationColumn[]): string {
  const ids = key.map(({ name }) => `matchloom.id_text(r.${quoteName(name)})`);
  return ids.length === 2 ? `array[${ids.join(', ')}]::text` : (ids[0] ?? 'null::text');
}

function registration(plan: FollowPlan): string {
  const { group, side, source, key, oneWay, watched } = plan;
  const entry = ({ schema, name }: Relation, columns: RelationColumn[], routine?: string): string =>
    JSON.stringify({ schema, relation: name, columns: columns.map((column) => column.name), function: routine });
  const relations = [
    entry(source, key),
    ...watched.flatMap((table) => table.keys.map((columns) => entry(table.tree[0], columns, routineOf(plan, table)))),
  ];
  const reason = reasonOf(plan);
  return `select matchloom.start_following(
  name => '${followName(plan)}', group_id => matchloom.group_id(${quoteText(group.domain)}, ${quoteText(group.name)}),
  side => '${side}', reason => ${reason ? quoteText(reason) : 'null'}, one_way => ${oneWay},
  relations => ${quoteText(`[\n    ${relations.join(',\n    ')}]`)});`;
}

/** What the table's owner must grant to `role`, for it to read the relation and, if asked, to make the triggers. */
export function lackingGrants({ source, watched }: FollowPlan, role: string, forTriggers: boolean): string[] {
  const tables = forTriggers ? watched.flatMap(({ tree }) => tree) : [];
  const grants = [
    ...[source, ...tables].filter((one) => !one.mayUseSchema).map((one) => `usage on schema ${quoteName(one.schema)}`),
    ...(source.maySelect ? [] : [`select on ${source.sqlName}`]),
    ...tables.filter((table) => !table.mayTrigger).map((table) => `trigger on ${table.sqlName}`),
  ];
  return Array.from(new Set(grants), (grant) => `grant ${grant} to ${role};`);
}
