import type { Session } from '../../../store/connection/database.js';
import { countStrayPairs, deleteExclusions, exclusionsNaming, insertExclusions } from '../../../store/exclusions.js';
import { getGroup, type GroupRow } from '../../../store/groups.js';
import { hasNodes } from '../../../store/read-nodes.js';
import type { IdPair } from '../../../core/node-table.js';
import type { Group } from '../../api/group.js';
import type { CallOptions, PairSource } from '../../api/input.js';
import { sideOf } from '../../arguments.js';
import { checkedId } from '../../checked-id.js';
import type { Target } from '../context.js';
import { isBipartite } from '../../../model/match-type.js';
import { partnerSideOf } from '../../../model/match-type.js';

type Change = (session: Session, group: GroupRow, pairs: IdPair[], bipartite: boolean) => Promise<number>;

export function exclusionCalls({
  database,
  name,
}: Target): Pick<Group, 'exclude' | 'allow' | 'excludedWith' | 'partnerSide'> {
  async function apply(source: PairSource, options: CallOptions, change: Change): Promise<{ changed: number }> {
    const { readPairs } = await import('../../sources.js');
    const pairs = await readPairs(source, options);
    return database.transaction(async (session) => {
      const group = await getGroup(session, name, 'key share');
      const bipartite = await hasTwoSides(session, group);
      const changed = await change(session, group, pairs, bipartite);
      options.signal?.throwIfAborted();
      return { changed };
    });
  }

  return {
    partnerSide: async (side) => partnerSideOf(side, await hasTwoSides(database, await getGroup(database, name))),

    async excludedWith(givenId, options = {}) {
      const [side, id, group] = [sideOf(options), checkedId(givenId), await getGroup(database, name)];
      const bipartite = await hasTwoSides(database, group);
      const partners = (await exclusionsNaming(database, group.id, id)).flatMap(([left, right]) => {
        if (left === id && side === 'left') return [right];
        return right === id && (side === 'right' || !bipartite) ? [left] : [];
      });
      return [...new Set(partners)].sort();
    },

    exclude: (source, options = {}) =>
      apply(source, options, async (session, group, pairs, bipartite) => {
        const stray = await countStrayPairs(session, group.id, pairs, bipartite ? 'right' : 'left');
        if (stray > 0) {
          options.onNote?.({
            level: 'warning',
            code: 'stray-exclusions',
            message: `${stray} of ${pairs.length} exclusions name an id that is not on its side. They apply once it is.`,
          });
        }
        return insertExclusions(session, group.id, pairs);
      }),

    allow: (source, options = {}) =>
      apply(source, options, (session, group, pairs, bipartite) =>
        deleteExclusions(
          session,
          group.id,
          bipartite
            ? pairs
            : pairs.flatMap(([a, b]): IdPair[] => [
                [a, b],
                [b, a],
              ]),
        ),
      ),
  };
}

async function hasTwoSides(session: Session, group: GroupRow): Promise<boolean> {
  return isBipartite(group) ?? hasNodes(session, group.id, 'right');
}
