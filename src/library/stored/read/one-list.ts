import { LIMITS } from '../../../core/limits.js';
import { inSlices } from '../../../core/long-work/steps.js';
import type { Side } from '../../../core/node-table.js';
import { partnerSideOf } from '../../../model/match-type.js';
import type { Session } from '../../../store/connection/database.js';
import { getGroup } from '../../../store/groups.js';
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
import { checkColumnNames } from '../../results/node-columns.js';
import { readGroup } from '../read-group.js';
import { withValues } from './match-values.js';

export function listCalls(target: Target): Pick<Group, 'matches' | 'listedBy' | 'search' | 'preview'> {
  return {
    async matches(givenId, options = {}) {
      const [side, id, wanted] = [sideOf(options), checkedId(givenId), checkColumnNames(options.with)];
      const range = { limit: limitOf(options), offset: wholeNumber('offset', options.offset ?? 0, LIMITS.topK, 0) };
      options.signal?.throwIfAborted();
      // The bare list is one statement, which needs no transaction to see one cycle.
      if (!options.explain && wanted.length === 0) return storedList(target, target.database, side, id, range);

      const { list, explaining } = await readGroup(target, async (session, group) => {
        const bare = await storedList(target, session, side, id, range);
        const partnerSide = partnerSideOf(side, group.bipartite);
        const list = { ...bare, matches: await withValues(session, group, partnerSide, bare.matches, wanted) };
        if (!options.explain || list.matches.length === 0) return { list };
        const fitted = (await target.fits.of(session, group))!;
        const partnerIds = list.matches.map(({ referenceId }) => referenceId);
        return { list, explaining: await loadPublishedFacts(session, group, fitted, { side, id }, partnerIds) };
      });
      return explaining
        ? { ...list, matches: withShares(list.matches, await inSlices(explaining, options.signal)) }
        : list;
    },

    listedBy: async (id, options = {}) => (await import('./listed-by.js')).listedBy(target, id, options),

    async search(metadata, options = {}) {
      const [side, limit] = [sideOf(options), limitOf(options)];
      const as = options.as === undefined ? undefined : checkedId(options.as);
      const whom = metadata === null && as !== undefined ? { owner: as } : { owner: readMetadata(metadata!).cells, as };
      return ask(target, { side, ...whom }, { ask: 'list', limit, explain: options.explain }, options);
    },

    async preview(givenId, given, options = {}) {
      const [side, owner, limit] = [sideOf(options), checkedId(givenId), limitOf(options)];
      const draft = await givenModel({ model: given });
      return ask(target, { side, owner, draft }, { ask: 'list', limit, explain: options.explain }, options);
    },
  };
}

export async function storedList(
  { name, partnerIds }: Target,
  session: Session,
  side: Side,
  id: string,
  range?: { offset: number; limit: number },
): Promise<StoredList> {
  const list = await readVisibleList(session, partnerIds, name, { side, id, ...range });
  if (!list) throw noSuchNode(await getGroup(session, name), side, id);
  return { referenceId: id, ...list };
}

function limitOf({ limit = LIMITS.topK }: ListOptions): number {
  return wholeNumber('limit', limit, LIMITS.topK);
}
