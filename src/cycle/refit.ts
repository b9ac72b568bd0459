import { InputError } from '../core/errors.js';
import { fitGroup } from '../loading/fit-group.js';
import { loadGroup, type LoadedGroup } from '../loading/loaded-group.js';
import { fetchFit } from '../store/cycle/group-state.js';
import type { Fit } from '../store/cycle/publish.js';
import type { Cycle } from './cycle.js';
import type { CyclePlan } from './plan-cycle.js';

/** Loads the claimed nodes, and infers and fits the group's model to them. */
export async function refit(
  cycle: Cycle,
  { bipartite, because }: Extract<CyclePlan, { kind: 'refit' }>,
  strict?: boolean,
): Promise<{ group: LoadedGroup; fit: Fit }> {
  const { groupId, fitHash } = cycle.state;
  const onNote = cycle.supervisor.note;
  try {
    return await fitGroup(cycle, { bipartite, strict, onThread: cycle.parts.fitsOnThread ?? false, onNote });
  } catch (error) {
    // Nobody asked for this refit, and a value written by SQL must not stop a group.
    if (because === 'asked' || !(error instanceof InputError)) throw error;
    onNote({
      level: 'warning',
      code: 'refit-put-off',
      message: `The group keeps its last fit, since a new one failed. ${error.problem}`,
      fix: error.fix,
    });
    const text = (await cycle.fetch((session) => fetchFit(session, groupId, 'fitted')))!;
    return { group: await loadGroup(cycle, 'claimed', fitHash!, undefined), fit: { text, hash: fitHash!, bipartite } };
  }
}
