import { checkNodeCount } from '../loading/check-size.js';
import { loadGroup, type LoadedGroup } from '../loading/loaded-group.js';
import type { Claim } from '../store/cycle/claim.js';
import type { Fit } from '../store/cycle/publish.js';
import type { Cycle } from './cycle.js';
import type { CyclePlan } from './plan-cycle.js';

/** The group as it was published, for a repair; otherwise as it was claimed, with its new fit if it gets one. */
export async function loadAsPlanned(
  cycle: Cycle<Claim>,
  plan: Exclude<CyclePlan, { kind: 'idle' }>,
  strict?: boolean,
): Promise<{ group: LoadedGroup; fit?: Fit }> {
  const { groupId, leftCount, rightCount } = cycle.state;
  checkNodeCount(leftCount + rightCount);
  const cached = await cycle.parts.snapshots.take(groupId);
  // Imported late: other cycles infer and fit nothing.
  if (plan.kind === 'refit') return (await import('./refit.js')).refit(cycle, plan, strict);
  const moment = plan.kind === 'full' ? 'claimed' : 'published';
  return { group: await loadGroup(cycle, moment, plan.fitHash, plan.newDay?.published ?? cached) };
}
