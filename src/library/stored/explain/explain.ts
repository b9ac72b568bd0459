import { rankOf } from '../../../scoring/explain.js';
import { readStatuses } from '../../../store/group-status.js';
import type { Side } from '../../../core/node-table.js';
import type { Group } from '../../api/group.js';
import type { CallOptions } from '../../api/input.js';
import type { PairExplanation } from '../../api/lists.js';
import { sideOf } from '../../arguments.js';
import { checkedId } from '../../checked-id.js';
import type { Target } from '../context.js';
import { emptinessOf, factsOfPair, reasonFor } from './explanations.js';
import { liveRow, withLiveSnapshot } from '../read/live-snapshot.js';
import { publishedFacts, storedList } from '../read/one-list.js';
import { readGroup } from '../read-group.js';

type Finding = Omit<PairExplanation, 'reason' | 'referenceId' | 'matchedReferenceId'>;

export function explainCalls(target: Target): Pick<Group, 'explain' | 'explainEmpty'> {
  return {
    async explain(givenId, givenOtherId, options = {}) {
      const [side, id, otherId] = [sideOf(options), checkedId(givenId), checkedId(givenOtherId)];
      const finding =
        (await ifListed(target, side, id, otherId)) ?? (await whyNotListed(target, side, id, otherId, options));
      const pair = { referenceId: id, matchedReferenceId: otherId, ...finding };
      return { ...pair, reason: reasonFor(pair) };
    },

    async explainEmpty(givenId, options = {}) {
      const [side, id] = [sideOf(options), checkedId(givenId)];
      return withLiveSnapshot(target, { signal: options.signal, id }, (snapshot, group) =>
        emptinessOf(snapshot, side, liveRow(snapshot, group, side, id)),
      );
    },
  };
}

function ifListed(target: Target, side: Side, id: string, otherId: string): Promise<Finding | undefined> {
  return readGroup(target, async (session, group) => {
    const { matches } = await storedList(session, group, side, id);
    const match = matches.find(({ referenceId }) => referenceId === otherId);
    if (!match) return undefined;
    const [facts] = await publishedFacts(target, session, group, side, id, [otherId]);
    const { threshold, topK } = (await target.fits.of(session, group))!;
    return { verdict: 'listed', rank: match.rank, ...facts, threshold, topK };
  });
}

async function whyNotListed(
  target: Target,
  side: Side,
  id: string,
  otherId: string,
  { signal }: CallOptions,
): Promise<Finding> {
  const finding = await withLiveSnapshot(target, { signal, id }, (snapshot, group): Finding => {
    const partnerSide = snapshot.partnerSide(side);
    const [row, partnerRow] = [liveRow(snapshot, group, side, id), liveRow(snapshot, group, partnerSide, otherId)];
    const { threshold, topK } = snapshot.model;
    const facts = { ...factsOfPair(snapshot, side, row, partnerRow), threshold, topK };
    if (side === partnerSide && row === partnerRow) return { verdict: 'self', rank: null, ...facts };
    if (facts.excluded) return { verdict: 'excluded', rank: null, ...facts };
    if (facts.brokenRules.length > 0) return { verdict: 'rule', rank: null, ...facts };
    const rank = facts.score > threshold ? rankOf(snapshot, side, row, partnerRow) : undefined;
    if (rank === undefined) return { verdict: 'threshold', rank: null, ...facts };
    return { verdict: rank > topK ? 'rank' : 'pending', rank, ...facts };
  });
  if (finding.verdict !== 'pending') return finding;

  const [status] = await readStatuses(target.database, target.name.domain, target.name.name);
  const wasMissed = status?.search === 'lsh' && status.modelIsFitted && status.pendingChanges === 0;
  return wasMissed ? { ...finding, verdict: 'approximate' } : finding;
}
