import { isBipartite } from '../model/match-type.js';
import type { Session } from './connection/database.js';
import { type GroupRow, type GroupSetup, saveSetup } from './groups.js';
import { sql } from './sql.js';

export interface PreviousModel extends Pick<GroupSetup, 'model' | 'preset'> {
  modelVersion: number;
  bipartite: boolean;
}

export async function findPreviousModel(session: Session, groupId: string): Promise<PreviousModel | undefined> {
  const [previous] = await sql<PreviousModel>`
    select model, preset, model_version as "modelVersion", bipartite from matchloom.previous_models where group_id = ${groupId}`.rows(
    session,
  );
  return previous;
}

/** Makes the previous model the group's, which must be locked. Says whether its fit came with it. */
export async function restoreModel(session: Session, group: GroupRow, previous: PreviousModel): Promise<boolean> {
  const { model, preset } = previous;
  const needsFit = await saveSetup(session, group, { model, preset });
  const version = group.modelVersion + Number(needsFit);
  // In the order in which a cycle locks. One that is publishing moves the fit from the one table to the other.
  await sql`select from matchloom.group_states where group_id = ${group.id} for no key update`.run(session);
  const [fit] = await sql<{ bipartite: boolean }>`
    select bipartite from matchloom.group_states
    where group_id = ${group.id} and fitted_model_version = ${needsFit ? previous.modelVersion : version}
    union all select bipartite from matchloom.kept_fits
    where group_id = ${group.id} and model_version = ${needsFit ? previous.modelVersion : version}`.rows(session);

  const bipartite = isBipartite({ model, hasRightFile: group.hasRightFile, bipartite: (fit ?? previous).bipartite });
  if (group.model.partition && !bipartite) await undoPartition(session, group.id);
  // Before the first fit, the sides stay open.
  await sql`
    update matchloom.group_states set restored_bipartite = ${bipartite}
    where group_id = ${group.id} and (bipartite is not null or claim_token is not null)`.run(session);
  // A right file may have come since.
  if (!fit || fit.bipartite !== bipartite) return false;
  if (needsFit) await renumberFit(session, group.id, previous.modelVersion, version);
  return true;
}

async function renumberFit(session: Session, groupId: string, from: number, to: number): Promise<void> {
  await sql`
    with kept as (update matchloom.kept_fits set model_version = ${to} where group_id = ${groupId} and model_version = ${from})
    update matchloom.group_states set fitted_model_version = ${to}
    where group_id = ${groupId} and fitted_model_version = ${from}`.run(session);
}

/** Brings back the nodes that a partition sent to the right side of a symmetric group. None replaces another. */
async function undoPartition(session: Session, groupId: string): Promise<void> {
  await sql`
    select matchloom.move_nodes(${groupId}, array(
      select reference_id from matchloom.nodes where group_id = ${groupId}
      group by reference_id having bool_and(side = 'right')), '{}')`.run(session);
}
