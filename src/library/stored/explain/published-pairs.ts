import type { Steps } from '../../../core/long-work/steps.js';
import type { Side } from '../../../core/node-table.js';
import { loadNodes, wantedBy } from '../../../loading/load-nodes.js';
import { type FittedModel, todayUnder } from '../../../model/fitted-model.js';
import { partnerSideOf } from '../../../model/match-type.js';
import type { Session } from '../../../store/connection/database.js';
import type { GroupRow } from '../../../store/groups.js';
import { publishedPages } from '../../../store/node-pages.js';
import type { PairFacts } from './explanations.js';
import { factsAgainst } from './pair-facts.js';

/** Explains listed pairs by the values and the day that their scores came from. The steps need no database. */
export async function loadPublishedFacts(
  session: Session,
  group: GroupRow,
  fitted: FittedModel,
  owner: { side: Side; id: string },
  partnerIds: string[],
): Promise<Steps<PairFacts[]>> {
  const partnerSide = partnerSideOf(owner.side, fitted.bipartite);
  const wanted = [owner, ...partnerIds.map((id) => ({ side: partnerSide, id }))];
  const { nodes } = await loadNodes(publishedPages(session, group, wanted), wantedBy(fitted));
  const [first, ...partners] = wanted.map(({ side, id }) => ({ side, id, cells: nodes[side].cellsOfNode(id)! }));
  return factsAgainst({ model: fitted, today: todayUnder(fitted, group.publishedDay) }, first, partners);
}
