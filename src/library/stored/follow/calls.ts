import { InputError, NotFoundError } from '../../../core/errors.js';
import type { Database } from '../../../store/connection/database.js';
import { sqlState } from '../../../store/connection/faults.js';
import { findRelation, ownRole } from '../../../store/follow/catalog.js';
import { catchUp } from '../../../store/follow/catch-up.js';
import {
  countFollowed,
  countLacking,
  deleteFollows,
  readFollows,
  type StoredFollow,
  tryReading,
} from '../../../store/follow/follows.js';
import { whenTablesAreFree } from '../../../store/follow/locks.js';
import {
  followName,
  type FollowPlan,
  followScript,
  lackingGrants,
  routineOf,
  triggersFor,
} from '../../../store/follow/script.js';
import { findGroup, getGroup, type GroupRow, noSuchGroup } from '../../../store/groups.js';
import type { FollowOptions, FollowReport } from '../../api/follows.js';
import type { CallOptions } from '../../api/input.js';
import type { Target } from '../context.js';
import { describeFollow } from './describe.js';
import { cannotFollow, planFollow } from './plan.js';

/** A few nodes with no row are strays. More, if they are most of a side, suggest the wrong relation or column. */
const STRAY_NODES = 100;

export async function follow(target: Target, relation: string, options: FollowOptions): Promise<FollowReport> {
  const { signal, onProgress } = options;
  const { database, group, plan } = await prepare(target, relation, options);
  await checkRights(database, plan);
  await checkLoss(database, group, plan, options);

  const script = followScript(plan);
  const patience = { seconds: target.settings.lockTimeout, signal };
  await whenTablesAreFree(database, patience, (session) => session.query(script));
  // The triggers are committed first, so the application writes on while its rows are copied.
  const name = followName(plan);
  let done = 0;
  await catchUp(database, name, { onKeys: (count) => onProgress?.({ stage: 'read', done: (done += count) }) });

  const stored = (await readFollows(database, group.id)).find((one) => one.name === name);
  if (!stored) throw notFollowed(target, relation);
  const isNodes = plan.key.length === 1;
  return {
    ...(await describeFollow(database, group, stored)),
    rows: await countFollowed(database, name),
    columns: plan.source.columns.filter((column) => isNodes && column !== plan.key[0]).map((column) => column.name),
    created: plan.watched.map((table) => ({
      table: table.tree[0].sqlName,
      function: `matchloom.${routineOf(plan, table)}`,
      triggers: [...new Set(triggersFor(routineOf(plan, table), table.tree).map((trigger) => trigger.name))],
    })),
  };
}

export async function followSql(target: Target, relation: string, options: FollowOptions): Promise<string> {
  const { database, plan } = await prepare(target, relation, options);
  const heading = `-- Run this as a role that has the rights of matchloom's role, and of the owner of the tables.
-- The group's next cycle copies the rows that are there already.`;
  const grants = lackingGrants(plan, await ownRole(database), true);
  return `${[heading, ...grants, followScript(plan)].join('\n')}\n`;
}

export async function unfollow(
  target: Target,
  { relation, signal }: CallOptions & { relation?: string },
): Promise<{ unfollowed: string[] }> {
  const database = onServer(target, signal);
  const group = await findGroup(database, target.name);
  const follows = group ? await followsOf(database, group, relation) : [];
  // What was written while it was followed counts.
  for (const { name } of follows) await catchUp(database, name);
  const names = follows.map(({ name }) => name);
  await whenTablesAreFree(database, { seconds: target.settings.lockTimeout, signal }, (session) =>
    deleteFollows(session, names),
  );
  if (!group) throw noSuchGroup(target.name);
  if (relation !== undefined && follows.length === 0) throw notFollowed(target, relation);
  return { unfollowed: follows.map(({ relations }) => relations[0].name) };
}

async function followsOf(database: Database, group: GroupRow, relation?: string): Promise<StoredFollow[]> {
  const follows = await readFollows(database, group.id);
  if (relation === undefined) return follows;
  const name = (await findRelation(database, relation))?.sqlName ?? relation;
  return follows.filter(({ relations }) => relations[0].name === name);
}

async function prepare(
  target: Target,
  relation: string,
  options: FollowOptions = {},
): Promise<{ database: Database; group: GroupRow; plan: FollowPlan }> {
  const database = onServer(target, options.signal);
  const group = await getGroup(database, target.name);
  const plan = await planFollow(database, group, relation, options);
  const follows = await readFollows(database, group.id);
  plan.reason = follows.find((one) => readsSameColumns(one, plan))?.reason ?? undefined;
  const earlier = follows.find(({ name }) => name === followName(plan))?.relations[0];
  if (earlier?.oid && earlier.oid !== plan.source.oid && plan.key.length === 1) {
    throw cannotFollow(
      `The ${plan.side} side follows ${earlier.name} already.`,
      'Give the other side, or unfollow that first. For the rows of both, follow a view of their union.',
    );
  }
  if (plan.source.kind !== 'v' && !plan.key.some(({ leadsIndex }) => leadsIndex)) {
    options.onNote?.({
      level: 'warning',
      code: 'index-lacking',
      message: `${plan.source.sqlName} has no index that starts with ${plan.key[0].sqlName}, so writes will scan it.`,
      fix: 'Create one.',
    });
  }
  return { database, group, plan };
}

function readsSameColumns({ relations: [{ oid, keyColumns }] }: StoredFollow, { source, key }: FollowPlan): boolean {
  return oid === source.oid && keyColumns.length === key.length && key.every(({ name }, at) => name === keyColumns[at]);
}

function onServer({ database }: Target, signal?: AbortSignal): Database {
  if (!database.driver.embedded) return database.for({ signal });
  throw new InputError({
    code: 'server-needed',
    problem: "Following needs a Postgres server: the embedded database holds no application's tables.",
    fix: "Give the URL of the application's database.",
  });
}

async function checkRights(database: Database, plan: FollowPlan): Promise<void> {
  const { sqlName } = plan.source;
  const grants = lackingGrants(plan, await ownRole(database), true);
  if (grants.length > 0)
    throw cannotFollow(`matchloom's role may not follow ${sqlName}.`, `As its owner, run: ${grants.join(' ')}`);
  await database
    .transaction((session) => tryReading(session, sqlName))
    .catch((error: Error) => {
      if (!sqlState(error)?.startsWith('42')) throw error;
      throw cannotFollow(
        `matchloom's role cannot read every row of ${sqlName}: ${((error.cause ?? error) as Error).message}.`,
        'Follow a view that belongs to the owner of the tables, and whose functions name their schemas.',
      );
    });
}

async function checkLoss(database: Database, group: GroupRow, plan: FollowPlan, options: FollowOptions): Promise<void> {
  const { side, source, key } = plan;
  if (key.length === 2) return;
  const loss = await countLacking(database, {
    groupId: group.id,
    side,
    relation: source.sqlName,
    column: key[0].sqlName,
  });
  if (loss.deleting <= Math.max(STRAY_NODES, loss.of / 2) || (await options.confirm?.({ side, ...loss }))) return;
  throw new InputError({
    code: 'not-confirmed',
    problem: `Following would delete ${loss.deleting} of the ${loss.of} ${side} nodes, and that was not confirmed. Nothing was changed.`,
    fix: 'If it is what you want, confirm it.',
  });
}

function notFollowed({ name }: Target, relation: string): NotFoundError {
  return new NotFoundError({
    code: 'no-such-relation',
    problem: `The group ${JSON.stringify(name.name)} does not follow ${JSON.stringify(relation)}.`,
    fix: "Give the name that the group's status shows.",
  });
}
