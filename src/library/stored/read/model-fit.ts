import type { FittedModel } from '../../../model/fitted-model.js';
import type { SettledModel } from '../../../model/settle-model.js';
import type { Session } from '../../../store/connection/database.js';
import { findKeptFit } from '../../../store/cycle/kept-fits.js';
import { type GroupRow, readInference } from '../../../store/groups.js';
import type { FitCache } from '../fit-cache.js';

export interface ModelFit extends SettledModel {
  /** Set until a cycle has published lists with it. */
  keptFitId?: string;
}

/** The fit of the group's model; undefined if the next cycle is to make it. It needs a repeatable-read transaction. */
export async function fitOfModel(session: Session, group: GroupRow, fits: FitCache): Promise<ModelFit | undefined> {
  const kept = group.modelIsFitted ? undefined : await findKeptFit(session, group.id, group.modelVersion);
  if (!kept && !group.modelIsFitted) return undefined;
  const inference = kept ? kept.inference : await readInference(session, group.id);
  return {
    fitted: kept ? (JSON.parse(kept.fitted) as FittedModel) : (await fits.of(session, group))!,
    fields: group.model.fields ?? inference!.fields,
    reasons: inference?.reasons ?? [],
    keptFitId: kept?.id,
  };
}
