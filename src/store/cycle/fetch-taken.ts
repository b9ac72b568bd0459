import type { IdPair, Side } from '../../core/node-table.js';
import { CopyReader } from '../connection/binary-copy.js';
import type { Session } from '../connection/database.js';
import type { GroupState } from './group-state.js';

/** The nodes that the published lists were made from, or those that the newest claim took. */
export type Moment = 'published' | 'claimed';

export interface TakenNode {
  key: number;
  side: Side;
  id: string;
  /** JSON text; undefined for a node that is gone. */
  metadata: string | undefined;
}

export interface Changes {
  nodes: TakenNode[];
  excluded: IdPair[];
  allowed: IdPair[];
}

/** For how many revisions a deletion is remembered. A snapshot that is further behind cannot be caught up. */
export const REVISIONS_KEPT = 256;

/** A group's nodes as one claim left them. The number comes again after a failover or a restore; the token never does. */
export interface Revision {
  readonly number: number;
  readonly token: string | null;
}

export function revisionAt(state: GroupState, moment: Moment): Revision {
  return { number: state[`${moment}Revision`], token: state[`${moment}RevisionToken`] };
}

/** Whether the revision is part of this database's history, and recent enough to be caught up from. */
export async function isKnownRevision(session: Session, groupId: string, revision: Revision): Promise<boolean> {
  const sql = 'select from matchloom.revisions where group_id = $1 and revision = $2 and token = $3';
  return (await session.query(sql, [groupId, revision.number, revision.token])).rowCount > 0;
}

export async function fetchExclusions(session: Session, state: GroupState, moment: Moment): Promise<IdPair[]> {
  const reader = new CopyReader(
    await session.copyOut(`select reference_id, matched_reference_id from matchloom.taken_exclusions
      where first_slot = ${state.firstSlot} and ${valueAt(state, moment, 'barred')}`),
  );
  const pairs: IdPair[] = [];
  while (reader.nextRow()) pairs.push([reader.text(), reader.text()]);
  return pairs;
}

export async function countChangedNodes(session: Session, { firstSlot }: GroupState, since: number): Promise<number> {
  const sql = 'select count(*) from matchloom.taken_nodes where first_slot = $1 and revision > $2';
  return (await session.query<{ count: number }>(sql, [firstSlot, since])).rows[0].count;
}

/** The values at `moment` of all that has changed after the revision `since`. */
export async function fetchChanges(
  session: Session,
  state: GroupState,
  since: number,
  moment: Moment,
): Promise<Changes> {
  const isNewer = `first_slot = ${state.firstSlot} and revision > ${since}`;
  const nodes = readNodes(
    await session.copyOut(`
      select (slot - first_slot)::integer, side = 'right', reference_id, ${valueAt(state, moment, 'metadata')}
      from matchloom.taken_nodes where ${isNewer}`),
  );
  const { rows } = await session.query<PairChange>(`
    select reference_id as left, matched_reference_id as right, ${valueAt(state, moment, 'barred')} as barred
    from matchloom.taken_exclusions where ${isNewer}`);
  return { nodes, ...splitPairs(rows) };
}

export interface PairChange {
  left: string;
  right: string;
  barred: boolean;
}

export function splitPairs(changes: PairChange[]): Omit<Changes, 'nodes'> {
  const pairs = (wanted: boolean): IdPair[] =>
    changes.filter(({ barred }) => barred === wanted).map(({ left, right }) => [left, right]);
  return { excluded: pairs(true), allowed: pairs(false) };
}

/** SQL for what a column of a taken row held at `moment`. */
export function valueAt(state: GroupState, moment: Moment, column: 'metadata' | 'barred'): string {
  if (revisionAt(state, moment).number === state.claimedRevision) return column;
  return `case when revision > ${state.publishedRevision} then published_${column} else ${column} end`;
}

function readNodes(data: Buffer): TakenNode[] {
  const reader = new CopyReader(data);
  const nodes: TakenNode[] = [];
  while (reader.nextRow()) {
    nodes.push({
      key: reader.integer(),
      side: reader.boolean() ? 'right' : 'left',
      id: reader.text(),
      metadata: reader.skipNull() ? undefined : reader.text(),
    });
  }
  return nodes;
}
