import { inSlices } from '../core/long-work/steps.js';
import { storedFit } from '../loading/fit-task.js';
import { fetchWhole } from '../loading/loaded-group.js';
import { hasAllowances } from '../model/allowance-column.js';
import type { FittedModel } from '../model/fitted-model.js';
import { underClaim } from '../store/cycle/fence.js';
import { draftKeptAllowances, type KeptFit } from '../store/cycle/kept-fits.js';
import { type FittedGroup, frozenWithAllowances } from './balance.js';
import type { Cycle } from './cycle.js';

/** Loads the claimed nodes under a fit that was kept, with its allowances. */
export async function restoreFit(cycle: Cycle, kept: KeptFit): Promise<FittedGroup> {
  const { state, supervisor, signal } = cycle;
  const fitted = JSON.parse(kept.fitted) as FittedModel;
  const stored = storedFit({ fields: [], reasons: [], ...kept.inference, fitted });
  if (hasAllowances(fitted)) {
    await supervisor.step('fetch', (database) =>
      underClaim(database, state, (session) => draftKeptAllowances(session, state.groupId, kept.id)),
    );
  }
  const { encode } = await fetchWhole(cycle, 'claimed', { model: fitted, hash: stored.hash });
  const { group, fit } = frozenWithAllowances(await inSlices(encode, signal), stored);
  // The group outgrows the fit when it would have if the fit had never left.
  return { group, fit: { ...fit, counts: { left: kept.fittedLeftCount, right: kept.fittedRightCount } } };
}
