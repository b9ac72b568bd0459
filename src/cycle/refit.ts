import { createHash } from 'node:crypto';
import { InputError } from '../core/errors.js';
import { settleModel } from '../model/settle-model.js';
import { revisionAt } from '../store/cycle/fetch-taken.js';
import { fetchFit } from '../store/cycle/group-state.js';
import type { Fit } from '../store/cycle/publish.js';
import { loadNodes } from '../loading/load-nodes.js';
import { encodeGroup, type LoadedGroup } from '../loading/loaded-group.js';
import type { Cycle } from './cycle.js';
import type { CyclePlan } from './plan-cycle.js';

/** Loads the claimed nodes, and infers and fits the group's model to them. */
export async function refit(
  cycle: Cycle,
  { bipartite, because }: Extract<CyclePlan, { kind: 'refit' }>,
): Promise<{ group: LoadedGroup; fit: Fit }> {
  const { groupId, model, preset } = cycle.state;
  const loaded = await loadNodes(cycle, 'claimed', bipartite);
  const onNote = cycle.supervisor.note;
  let text: string;
  let inference: unknown;
  try {
    const { fields, reasons, fitted } = settleModel(model, loaded.nodes, {
      preset,
      bipartite,
      lackingColumn: 'warning',
      onNote,
    });
    text = JSON.stringify(fitted);
    inference = { fields, reasons };
  } catch (error) {
    // Nobody asked for this refit, and a value written by SQL must not stop a group.
    if (because === 'asked' || !(error instanceof InputError)) throw error;
    onNote({
      level: 'warning',
      code: 'refit-put-off',
      message: `The group keeps its last fit, since a new one failed. ${error.problem}`,
      fix: error.fix,
    });
    text = (await cycle.fetch((session) => fetchFit(session, groupId, 'fitted'))) ?? '';
  }
  await new Promise(setImmediate);
  const hash = createHash('sha256').update(text).digest('base64url');
  return {
    group: encodeGroup(loaded, text, hash, revisionAt(cycle.state, 'claimed')),
    fit: { text, hash, bipartite, inference },
  };
}
