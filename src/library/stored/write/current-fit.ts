import type { FittedModel } from '../../../model/fit.js';
import type { GroupRow } from '../../../store/groups.js';
import type { Target } from '../context.js';
import { readGroup } from '../read-group.js';

/** The fit under which a node that is written now will be read. There is none while a new one is due. */
export async function currentFit(
  target: Target,
  { modelIsFitted, fitHash }: GroupRow,
): Promise<FittedModel | undefined> {
  if (!modelIsFitted || fitHash === null) return undefined;
  return target.fits.cached(fitHash) ?? readGroup(target, (session, group) => target.fits.of(session, group));
}
