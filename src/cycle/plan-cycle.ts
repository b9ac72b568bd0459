import { countReadChanges } from '../loading/load-changes.js';
import { loadFit } from '../loading/loaded-group.js';
import { hasLearntValues } from '../model/learnt-values.js';
import { isBipartite } from '../model/match-type.js';
import { repairIsCheaper } from '../repair/repair.js';
import type { Claim } from '../store/cycle/claim.js';
import { findKeptFit, type KeptFit } from '../store/cycle/kept-fits.js';
import type { Cycle } from './cycle.js';
import { loadNewDay, type NewDay } from './new-day.js';

/** A refit is a full cycle under a new fit or, `because` there is one, under a kept fit. */
export type CyclePlan =
  | { kind: 'idle' }
  | { kind: 'incremental' | 'full'; fitHash: string; newDay?: NewDay }
  | { kind: 'refit'; bipartite: boolean; because: 'asked' | 'growth' | 'upgrade' | 'erasure' | 'kept'; kept?: KeptFit };

export async function planCycle(cycle: Cycle<Claim>): Promise<CyclePlan> {
  const claim = cycle.state;
  const { fitHash, nodesChanged, exclusionsChanged } = claim;
  const bipartite = isBipartite(claim) ?? claim.rightCount > 0;
  const nodes = claim.leftCount + (bipartite ? claim.rightCount : 0);
  // An empty group has nothing to fit to, and must not yet be taken for symmetric.
  if (fitHash === null && claim.leftCount + claim.rightCount === 0) return { kind: 'idle' };
  if (fitHash === null || claim.owed === 'refit' || claim.modelVersion !== claim.fittedModelVersion) {
    return (await planKeptFit(cycle)) ?? { kind: 'refit', bipartite, because: 'asked' };
  }
  if (claim.owed === 'upgrade') return { kind: 'refit', bipartite, because: 'upgrade' };
  if (hasOutgrownFit(claim, bipartite)) return { kind: 'refit', bipartite, because: 'growth' };
  if (claim.isErasing && hasLearntValues(claim.model, await loadFit(cycle, fitHash)))
    return { kind: 'refit', bipartite, because: 'erasure' };
  if (claim.owed === 'full') return { kind: 'full', fitHash };

  const newDay = await loadNewDay(cycle, fitHash);
  const nodesMoved = newDay?.nodesMoved ?? 0;
  if (nodesChanged + nodesMoved + exclusionsChanged === 0) {
    if (newDay) cycle.parts.snapshots.keep(claim.groupId, newDay.published);
    return { kind: 'idle' };
  }
  const isTooMany = (changed: number): boolean => !repairIsCheaper(changed + nodesMoved, nodes);
  // Of many changes, most may be to a column that the model does not read.
  const isFull =
    isTooMany(nodesChanged) && isTooMany(await countReadChanges(cycle, await loadFit(cycle, fitHash), isTooMany));
  return { kind: isFull ? 'full' : 'incremental', fitHash, newDay };
}

/** A kept fit is treated as if it were the published one: it serves unless a refit is owed, or the group has outgrown it. */
async function planKeptFit(cycle: Cycle<Claim>): Promise<CyclePlan | undefined> {
  const claim = cycle.state;
  if (claim.owed === 'refit' || claim.owed === 'upgrade') return undefined;
  const kept = await cycle.fetch((session) => findKeptFit(session, claim.groupId, claim.modelVersion));
  if (!kept || isBipartite(claim) !== kept.bipartite) return undefined;
  const { bipartite } = kept;
  return {
    kind: 'refit',
    bipartite,
    because: hasOutgrownFit({ ...claim, ...kept }, bipartite) ? 'growth' : 'kept',
    kept,
  };
}

/** The group has doubled, or a side that was empty at the fit, and so had no columns, now has nodes. */
export function hasOutgrownFit(
  claim: Pick<Claim, 'leftCount' | 'rightCount' | 'fittedLeftCount' | 'fittedRightCount'>,
  bipartite: boolean,
): boolean {
  const [left, fittedLeft] = [claim.leftCount, claim.fittedLeftCount];
  const [right, fittedRight] = bipartite ? [claim.rightCount, claim.fittedRightCount] : [0, 0];
  if ((fittedLeft === 0 && left > 0) || (fittedRight === 0 && right > 0)) return true;
  return left + right > 0 && left + right >= 2 * (fittedLeft + fittedRight);
}
