import type { FittedModel } from '../../../model/fit.js';
import type { GroupRow } from '../../../store/groups.js';
import type { Target } from '../context.js';
import { readGroup } from '../read-group.js';
import { fitOfModel } from '../read/model-fit.js';

/** The fit under which a node that is written now will be read. There is none while a new one is due. */
export async function currentFit(
  target: Target,
  { modelIsFitted, fitHash }: GroupRow,
): Promise<FittedModel | undefined> {
  const cached = modelIsFitted && fitHash !== null ? target.fits.cached(fitHash) : undefined;
  return cached ?? (await readGroup(target, (session, group) => fitOfModel(session, group, target.fits)))?.fitted;
}
