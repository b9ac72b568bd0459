// A *kept* fit is one that the published lists were not made with: the previous model's, or one that came in a dump.
import type { Inference } from '../../model/infer.js';
import { hasLearntValues } from '../../model/learnt-values.js';
import type { Session } from '../connection/database.js';
import type { GroupRow } from '../groups.js';
import { sql } from '../sql.js';
import type { GroupState } from './group-state.js';

export interface KeptFit {
  id: string;
  fitted: string;
  inference: Pick<Inference, 'fields' | 'reasons'> | null;
  bipartite: boolean;
  fittedLeftCount: number;
  fittedRightCount: number;
}

export async function findKeptFit(
  session: Session,
  groupId: string,
  modelVersion: number,
): Promise<KeptFit | undefined> {
  const [kept] = await sql<KeptFit>`
    select id, fitted, inference, bipartite, fitted_left_count as "fittedLeftCount", fitted_right_count as "fittedRightCount"
    from matchloom.kept_fits where group_id = ${groupId} and model_version = ${modelVersion}`.rows(session);
  return kept;
}

/** The fit that the next cycle would start from: the published one, or a kept one, which has an id. */
export async function nextFit(
  session: Session,
  group: GroupRow,
): Promise<(Omit<KeptFit, 'id'> & { id?: string }) | undefined> {
  const [state] = await sql<Omit<KeptFit, 'id'> & { isErasing: boolean }>`
    select fitted, inference, bipartite, fitted_left_count as "fittedLeftCount", fitted_right_count as "fittedRightCount",
      exists (select from matchloom.erasures where group_id = s.group_id) as "isErasing"
    from matchloom.group_states s where group_id = ${group.id} and coalesce(owed, 'full') = 'full'`.rows(session);
  if (!state) return undefined;
  // An erasure ends every kept fit, and the published one if it may hold the node's values.
  if (!group.modelIsFitted) return state.isErasing ? undefined : findKeptFit(session, group.id, group.modelVersion);
  return state.isErasing && hasLearntValues(group.model, JSON.parse(state.fitted)) ? undefined : state;
}

/** Makes a kept fit's allowances those of the running cycle. */
export async function draftKeptAllowances(session: Session, groupId: string, fitId: string): Promise<void> {
  await sql`
    update matchloom.taken_nodes t set draft_allowance = (
      select allowance from matchloom.kept_allowances a
      where (a.fit_id, a.side, a.reference_id) = (${fitId}::uuid, t.side, t.reference_id))
    where group_id = ${groupId} and metadata is not null`.run(session);
}

/**
 * Call it before the claim's fit replaces the published one. That is kept if it belongs to the previous model, or to the
 * group's own, as after a rollback during this cycle. A fit of an earlier release read values otherwise, and is not.
 */
export async function keepOutgoingFit(session: Session, { groupId, modelVersion }: GroupState): Promise<void> {
  const wanted = sql`(
    select model_version from matchloom.groups where id = ${groupId}
    union select model_version from matchloom.previous_models where group_id = ${groupId}
    except select ${modelVersion}::integer)`;
  await sql`delete from matchloom.kept_fits where group_id = ${groupId} and model_version not in ${wanted}`.run(
    session,
  );
  await sql`
    with kept as (
      insert into matchloom.kept_fits (group_id, model_version, fitted, inference, bipartite, fitted_left_count, fitted_right_count)
      select group_id, fitted_model_version, fitted, inference, bipartite, fitted_left_count, fitted_right_count
      from matchloom.group_states
      where group_id = ${groupId} and fitted_model_version in ${wanted} and owed is distinct from 'upgrade'
      on conflict do nothing returning id
    )
    insert into matchloom.kept_allowances
    select (select id from kept), side, reference_id, allowance from matchloom.taken_nodes
    where exists (select from kept) and group_id = ${groupId} and allowance is not null`.run(session);
}

/** As under the published fit, a node that leaves loses its allowance. One that a new partition has moved has not left. */
export async function forgetKeptAllowances(session: Session, claim: GroupState): Promise<void> {
  await sql`
    delete from matchloom.kept_allowances where ctid = any (array(
      select (select ctid from matchloom.kept_allowances a
              where (a.fit_id, a.side, a.reference_id) = (f.id, t.side, t.reference_id))
      from matchloom.kept_fits f, matchloom.taken_nodes t
      where f.group_id = ${claim.groupId} and t.first_slot = ${claim.firstSlot} and t.revision > ${claim.publishedRevision}
        and t.metadata is null
        and (select true from matchloom.nodes n
             where (n.group_id, n.reference_id) = (t.group_id, t.reference_id) and n.side in ('left', 'right') limit 1) is null))`.run(
    session,
  );
}
