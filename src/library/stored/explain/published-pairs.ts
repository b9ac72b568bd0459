import type { Side } from '../../../core/node-table.js';
import { loadNodes, wantedBy } from '../../../loading/load-nodes.js';
import type { FittedModel } from '../../../model/fitted-model.js';
import { partnerSideOf } from '../../../model/match-type.js';
import type { Session } from '../../../store/connection/database.js';
import type { GroupRow } from '../../../store/groups.js';
import { publishedPages } from '../../../store/node-pages.js';
import type { Node } from '../live/live-group.js';

/** An owner and its listed partners, with the values that their scores came from, so that the shares add up to those. */
export async function loadPublishedPairs(
  session: Session,
  group: GroupRow,
  fitted: FittedModel,
  owner: { side: Side; id: string },
  partnerIds: string[],
): Promise<[owner: Node, partners: Node[]]> {
  const partnerSide = partnerSideOf(owner.side, fitted.bipartite);
  const wanted = [owner, ...partnerIds.map((id) => ({ side: partnerSide, id }))];
  const { nodes } = await loadNodes(publishedPages(session, group, wanted), wantedBy(fitted));
  const [first, ...partners] = wanted.map(({ side, id }) => ({ side, id, cells: nodes[side].cellsOfNode(id)! }));
  return [first, partners];
}
