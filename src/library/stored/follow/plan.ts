import { InputError, NotFoundError } from '../../../core/errors.js';
import type { Session } from '../../../store/connection/database.js';
import {
  findColumn,
  findRelation,
  type Relation,
  type RelationColumn,
  tableTree,
} from '../../../store/follow/catalog.js';
import type { FollowPlan, WatchedTable } from '../../../store/follow/script.js';
import type { GroupRow } from '../../../store/groups.js';
import type { FollowOptions, Watch } from '../../api/follows.js';
import { checkSidesSuitModel, sideOf } from '../../arguments.js';

/** Checks a request against the catalog. It changes and locks nothing. */
export async function planFollow(
  session: Session,
  group: GroupRow,
  relation: string,
  options: FollowOptions,
): Promise<FollowPlan> {
  const side = sideOf(options);
  checkSidesSuitModel([side], group.model);
  const names = keyNames(options);
  const source = await getRelation(session, relation);
  const key = names.map((name) => keyColumn(source, name));
  if (key[0] === key[1]) throw badArgument('A pair is of two columns, not of one twice.', 'Name both.');

  const watches = options.watch ?? [];
  if (source.kind === 'v' && watches.length === 0) {
    throw new InputError({
      code: 'watch-needed',
      problem: `${source.sqlName} is a view, which fires no trigger when its rows change.`,
      fix: "Watch each table under it, naming that table's column which holds the id.",
    });
  }
  if (source.kind !== 'v' && watches.length > 0)
    throw badArgument(`${source.sqlName} is no view, so it has no tables under it.`, 'Watch none.');
  const watched =
    source.kind === 'v'
      ? await watchedTables(session, watches, key.length)
      : [{ tree: await watchableTree(session, source), keys: [key] }];
  return { group, side, source, key, oneWay: options.oneWay ?? false, watched };
}

function keyNames({ id, pairs, oneWay }: FollowOptions): string[] {
  if ((id === undefined) === (pairs === undefined))
    throw badArgument('Rows are followed as nodes or as pairs.', 'Name either the id column, or the two of a pair.');
  if (pairs !== undefined && !(Array.isArray(pairs) && pairs.length === 2))
    throw badArgument('A pair has two columns.', 'Name the one that it is from, and the one that it is to.');
  if (oneWay && !pairs) throw badArgument('Only pairs can be one-way.', 'Name the two columns of a pair.');
  return pairs ?? [id!];
}

async function watchedTables(session: Session, watches: Watch[], width: number): Promise<WatchedTable[]> {
  const tables = new Map<number, WatchedTable>();
  for (const { table, columns = [] } of watches) {
    const relation = await getRelation(session, table);
    if (columns.length > 0 && columns.length !== width) {
      const wanted = width === 1 ? "the one column that holds a node's id" : "the two columns that hold a pair's ids";
      throw badArgument(`${relation.sqlName} is watched by ${columns.join(' and ')}.`, `Name ${wanted}, or none.`);
    }
    if (!tables.has(relation.oid)) tables.set(relation.oid, { tree: await watchableTree(session, relation), keys: [] });
    tables.get(relation.oid)!.keys.push(columns.map((name) => keyColumn(relation, name)));
  }
  return [...tables.values()];
}

const KINDS: Record<string, string> = { v: 'a view', m: 'a materialized view', f: 'a foreign table' };

async function watchableTree(session: Session, table: Relation): Promise<Relation[]> {
  if (table.parent !== null) {
    throw cannotFollow(
      `${table.sqlName} is a part of ${table.parent}, and writes to that do not fire its triggers.`,
      `Name ${table.parent}. To take only some of its rows, follow a view of them.`,
    );
  }
  const tree = await tableTree(session, table.oid);
  const odd = tree.find(({ kind }) => kind in KINDS);
  if (!odd) return tree;
  throw cannotFollow(
    `${odd.sqlName} is ${KINDS[odd.kind]}, whose rows change without firing a trigger.`,
    'Follow a table, or a plain view whose tables you watch.',
  );
}

export async function getRelation(session: Session, name: string): Promise<Relation> {
  const relation = typeof name === 'string' ? await findRelation(session, name) : undefined;
  if (relation) return relation;
  throw new NotFoundError({
    code: 'no-such-relation',
    problem: `The database has no table or view ${JSON.stringify(name)} on the search path of matchloom's role.`,
    fix: "Check the name, or give its schema, as in app.users. It must be in matchloom's own database.",
  });
}

function keyColumn(relation: Relation, name: string): RelationColumn {
  const column = typeof name === 'string' ? findColumn(relation, name) : undefined;
  if (!column) {
    throw cannotFollow(
      `${relation.sqlName} has no column ${JSON.stringify(name)}.`,
      `Name one of ${relation.columns.map(({ sqlName }) => sqlName).join(', ')}.`,
    );
  }
  if (column.canBeKey) return column;
  throw cannotFollow(
    `The column ${column.sqlName} of ${relation.sqlName} is of the type ${column.type}, which cannot be an id.`,
    'Name a column of text, whole numbers or UUIDs.',
  );
}

export function cannotFollow(problem: string, fix: string): InputError {
  return new InputError({ code: 'cannot-follow', problem, fix });
}

function badArgument(problem: string, fix: string): InputError {
  return new InputError({ code: 'bad-argument', problem, fix });
}
