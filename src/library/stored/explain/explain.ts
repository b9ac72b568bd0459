import { inSlices } from '../../../core/long-work/steps.js';
import type { Side } from '../../../core/node-table.js';
import { readStatuses } from '../../../store/group-status.js';
import type { Group } from '../../api/group.js';
import type { CallOptions } from '../../api/input.js';
import type { GroupViews } from '../../api/views.js';
import { sideOf } from '../../arguments.js';
import { checkedId } from '../../checked-id.js';
import type { Target } from '../context.js';
import { ask } from '../live/ask.js';
import type { Finding } from '../live/questions.js';
import { readGroup } from '../read-group.js';
import { storedList } from '../read/one-list.js';
import { reasonFor } from './explanations.js';
import { loadPublishedFacts } from './published-pairs.js';

export function explainCalls(target: Target): Pick<Group, 'explain' | 'explainEmpty'> {
  const full = fullExplanations(target);
  return {
    async explain(...given) {
      const { ruleFacts: _, ...pair } = await full.explain(...given);
      return pair;
    },

    async explainEmpty(...given) {
      const { ruleFacts: _, threshold: __, ...emptiness } = await full.explainEmpty(...given);
      return emptiness;
    },
  };
}

export function fullExplanations(target: Target): Pick<GroupViews, 'explain' | 'explainEmpty'> {
  return {
    async explain(givenId, givenOtherId, options = {}) {
      const [side, id, otherId] = [sideOf(options), checkedId(givenId), checkedId(givenOtherId)];
      const finding =
        (await ifListed(target, side, id, otherId)) ?? (await whyNotListed(target, side, id, otherId, options));
      const pair = { referenceId: id, matchedReferenceId: otherId, ...finding };
      return { ...pair, reason: reasonFor(pair) };
    },

    explainEmpty: async (givenId, options = {}) =>
      ask(target, { side: sideOf(options), owner: checkedId(givenId) }, { ask: 'emptiness' }, options),
  };
}

function ifListed(target: Target, side: Side, id: string, otherId: string): Promise<Finding | undefined> {
  return readGroup(target, async (session, group) => {
    const { matches } = await storedList(target, session, side, id);
    const match = matches.find(({ referenceId }) => referenceId === otherId);
    if (!match) return undefined;
    const fitted = (await target.fits.of(session, group))!;
    const [facts] = await inSlices(await loadPublishedFacts(session, group, fitted, { side, id }, [otherId]));
    return { verdict: 'listed', rank: match.rank, ...facts, threshold: fitted.threshold, topK: fitted.topK };
  });
}

async function whyNotListed(
  target: Target,
  side: Side,
  id: string,
  otherId: string,
  options: CallOptions,
): Promise<Finding> {
  const finding = await ask(target, { side, owner: id }, { ask: 'pair', otherId }, options);
  if (finding.verdict !== 'pending') return finding;

  const [status] = await readStatuses(target.database, target.name.domain, target.name.name);
  const wasMissed =
    status?.search === 'lsh' && status.modelIsFitted && status.pendingChanges === 0 && !status.isPastDue;
  return wasMissed ? { ...finding, verdict: 'approximate' } : finding;
}
