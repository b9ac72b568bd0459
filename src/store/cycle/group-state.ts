import { NotFoundError } from '../../core/errors.js';
import type { Side } from '../../core/node-table.js';
import type { Model, Preset } from '../../model/model.js';
import type { Session } from '../connection/database.js';

/** A group's model, and how far its cycles have come. The migration explains the columns. */
export interface GroupState {
  groupId: string;
  model: Model;
  preset: Preset;
  modelVersion: number;
  hasRightFile: boolean;
  idColumns: Partial<Record<Side, string>>;
  firstSlot: number;
  nextKey: number;
  /** Of the running cycle. Only their holder may write. */
  leaseToken: string | null;
  claimToken: string | null;
  /** Of the publication that last wrote lists. */
  listsToken: string | null;
  owed: 'full' | 'refit' | 'upgrade' | null;
  claimedRevision: number;
  publishedRevision: number;
  /** Null for revision 0, which has no nodes. */
  claimedRevisionToken: string | null;
  publishedRevisionToken: string | null;
  /** UTC dates by the database's clock: today's, and those on which the two revisions were claimed. */
  today: string;
  claimedDay: string;
  publishedDay: string;
  leftCount: number;
  rightCount: number;
  fitHash: string | null;
  fittedModelVersion: number | null;
  fittedLeftCount: number;
  fittedRightCount: number;
  bipartite: boolean | null;
  restoredBipartite: boolean | null;
}

const tokenOf = (revision: string): string =>
  `(select token from matchloom.revisions r where (r.group_id, r.revision) = (g.id, ${revision}))`;

export const TODAY = `to_char(matchloom.utc_date(), 'YYYY-MM-DD')`;

/** Of a revision of the group `g`. */
export const dayOf = (revision: string): string => `coalesce(
  (select to_char(day, 'YYYY-MM-DD') from matchloom.revisions r where (r.group_id, r.revision) = (g.id, ${revision})), ${TODAY})`;

export const SELECT_STATE = `
  select g.id as "groupId", g.model, g.preset, g.model_version as "modelVersion", g.has_right_file as "hasRightFile",
         s.first_slot as "firstSlot", s.next_key as "nextKey", s.owed,
         s.lease_token as "leaseToken", s.claim_token as "claimToken", s.lists_token as "listsToken",
         ${tokenOf('s.claimed_revision')} as "claimedRevisionToken",
         ${tokenOf('s.published_revision')} as "publishedRevisionToken",
         g.id_columns as "idColumns", ${TODAY} as today,
         ${dayOf('s.claimed_revision')} as "claimedDay", ${dayOf('s.published_revision')} as "publishedDay",
         s.claimed_revision as "claimedRevision", s.published_revision as "publishedRevision",
         s.left_count as "leftCount", s.right_count as "rightCount", s.fit_hash as "fitHash",
         s.fitted_model_version as "fittedModelVersion", s.fitted_left_count as "fittedLeftCount",
         s.fitted_right_count as "fittedRightCount", s.bipartite, s.restored_bipartite as "restoredBipartite"
  from matchloom.groups g join matchloom.group_states s on s.group_id = g.id
  where g.id = $1`;

export async function fetchState(session: Session, groupId: string, sql = SELECT_STATE): Promise<GroupState> {
  const { rows } = await session.query<GroupState>(sql, [groupId]);
  if (rows.length > 0) return rows[0];
  throw new NotFoundError({
    code: 'no-such-group',
    problem: `The group ${groupId} has been dropped.`,
    fix: 'Import its nodes to make it anew.',
  });
}

/** The fitted model of the published lists or, for `draft`, that of the running cycle. */
export async function fetchFit(
  session: Session,
  groupId: string,
  which: 'fitted' | 'draft_fit',
): Promise<string | null> {
  const { rows } = await session.query<{ fit: string | null }>(
    `select ${which} as fit from matchloom.group_states where group_id = $1`,
    [groupId],
  );
  return rows[0]?.fit ?? null;
}
