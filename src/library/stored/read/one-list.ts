import { LIMITS } from '../../../core/limits.js';
import { inSlices } from '../../../core/long-work/steps.js';
import type { Side } from '../../../core/node-table.js';
import type { Session } from '../../../store/connection/database.js';
import { getGroup, type GroupName } from '../../../store/groups.js';
import { readVisibleList } from '../../../store/published-lists.js';
import { noSuchNode } from '../../../store/read-nodes.js';
import type { Group, ListOptions } from '../../api/group.js';
import type { StoredList } from '../../api/lists.js';
import { sideOf, wholeNumber } from '../../arguments.js';
import { checkedId } from '../../checked-id.js';
import { givenModel } from '../../given-model.js';
import type { Target } from '../context.js';
import { withShares } from '../explain/pair-facts.js';
import { loadPublishedFacts } from '../explain/published-pairs.js';
import { ask } from '../live/ask.js';
import { readMetadata } from '../../metadata.js';
import { readGroup } from '../read-group.js';

export function listCalls(target: Target): Pick<Group, 'matches' | 'search' | 'preview'> {
  return {
    async matches(givenId, options = {}) {
      const [side, id, limit] = [sideOf(options), checkedId(givenId), limitOf(options)];
      options.signal?.throwIfAborted();
      // Without explanations it is one statement, which needs no transaction to see one cycle.
      if (!options.explain) return storedList(target.database, target.name, side, id, limit);

      const { list, explaining } = await readGroup(target, async (session, group) => {
        const list = await storedList(session, group, side, id, limit);
        if (list.matches.length === 0) return { list };
        const fitted = (await target.fits.of(session, group))!;
        const partnerIds = list.matches.map(({ referenceId }) => referenceId);
        return { list, explaining: await loadPublishedFacts(session, group, fitted, { side, id }, partnerIds) };
      });
      return explaining
        ? { ...list, matches: withShares(list.matches, await inSlices(explaining, options.signal)) }
        : list;
    },

    async search(metadata, options = {}) {
      const [side, { cells }, limit] = [sideOf(options), readMetadata(metadata), limitOf(options)];
      return ask(target, { side, owner: cells }, { ask: 'list', limit, explain: options.explain }, options);
    },

    async preview(givenId, given, options = {}) {
      const [side, owner, limit] = [sideOf(options), checkedId(givenId), limitOf(options)];
      const draft = await givenModel({ model: given });
      return ask(target, { side, owner, draft }, { ask: 'list', limit, explain: options.explain }, options);
    },
  };
}

export async function storedList(
  session: Session,
  group: GroupName,
  side: Side,
  id: string,
  limit?: number,
): Promise<StoredList> {
  const list = await readVisibleList(session, group, { side, id }, { limit });
  if (!list) throw noSuchNode(await getGroup(session, group), side, id);
  return { referenceId: id, ...list };
}

function limitOf({ limit = LIMITS.topK }: ListOptions): number {
  return wholeNumber('limit', limit, LIMITS.topK);
}
