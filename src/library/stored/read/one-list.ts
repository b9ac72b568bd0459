import { LIMITS } from '../../../core/limits.js';
import type { Session } from '../../../store/connection/database.js';
import { getGroup, type GroupName, type GroupRow } from '../../../store/groups.js';
import { bruteForceLists, listForCells } from '../../../scoring/brute-force.js';
import type { Snapshot } from '../../../snapshot/snapshot.js';
import { readPublishedMetadata, readVisibleList } from '../../../store/published-lists.js';
import { noSuchNode } from '../../../store/read-nodes.js';
import { StoredCells } from '../../../store/stored-cells.js';
import type { Cells } from '../../../core/cell.js';
import { NodeTable, type Side } from '../../../core/node-table.js';
import type { Group, ListOptions } from '../../api/group.js';
import type { Match, StoredList } from '../../api/lists.js';
import { checkSideHasLists, sideOf, wholeNumber } from '../../arguments.js';
import { checkedId } from '../../checked-id.js';
import { givenModel } from '../../given-model.js';
import { plainMatches } from '../../plain-lists.js';
import type { Target } from '../context.js';
import type { PairFacts } from '../explain/explanations.js';
import { liveRow, withLiveSnapshot } from './live-snapshot.js';
import { readMetadata } from '../metadata.js';
import { readGroup } from '../read-group.js';
import { readsColumn } from '../../../model/model-columns.js';
import { factsAgainst, partnerSideOf } from '../explain/small-snapshot.js';

export function listCalls(target: Target): Pick<Group, 'matches' | 'search' | 'preview'> {
  return {
    async matches(givenId, options = {}) {
      const [side, id, limit] = [sideOf(options), checkedId(givenId), limitOf(options)];
      options.signal?.throwIfAborted();
      // Without explanations it is one statement, which needs no transaction to see one cycle.
      if (!options.explain) {
        return storedList(target.database, target.name, side, id, limit);
      }
      return readGroup(target, async (session, group) => {
        const list = await storedList(session, group, side, id, limit);
        const partnerIds = list.matches.map(({ referenceId }) => referenceId);
        return {
          ...list,
          matches: withShares(list.matches, await publishedFacts(target, session, group, side, id, partnerIds)),
        };
      });
    },

    async search(metadata, options = {}) {
      const [side, { cells }, limit] = [sideOf(options), readMetadata(metadata), limitOf(options)];
      return withLiveSnapshot(target, options, (snapshot) => {
        checkSideHasLists(side, snapshot.model.bipartite);
        const list = listForCells(
          snapshot,
          side,
          cellsThatCount(snapshot, cells),
          Math.min(limit, snapshot.model.topK),
        );
        return exactMatches(snapshot, side, list, options.explain ? cells : undefined);
      });
    },

    async preview(givenId, draft, options = {}) {
      const [side, id, limit] = [sideOf(options), checkedId(givenId), limitOf(options)];
      const model = await givenModel({ model: draft });
      return withLiveSnapshot(target, { ...options, id, model }, (snapshot, group) => {
        const row = liveRow(snapshot, group, side, id);
        const list = bruteForceLists(snapshot, side, Int32Array.of(row), Math.min(limit, snapshot.model.topK));
        return exactMatches(snapshot, side, list, options.explain ? snapshot.nodes[side].cellsOf(row) : undefined);
      });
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
  const list = await readVisibleList(session, group, { side, id });
  if (!list) throw noSuchNode(await getGroup(session, group), side, id);
  return { referenceId: id, matches: list.matches.slice(0, limit), pending: list.pending };
}

/** Of listed pairs, by the values that their scores came from, so that the shares add up to those scores. */
export async function publishedFacts(
  { fits }: Target,
  session: Session,
  group: GroupRow,
  side: Side,
  id: string,
  partnerIds: string[],
): Promise<PairFacts[]> {
  if (partnerIds.length === 0) return [];
  const cellsOf = async (of: Side, ids: string[]): Promise<Cells[]> =>
    (await readPublishedMetadata(session, group, of, ids)).map((json, at) =>
      new StoredCells().read(new NodeTable(), of, ids[at], json!),
    );
  const [owner] = await cellsOf(side, [id]);
  const partners = await cellsOf(partnerSideOf(side, group.bipartite), partnerIds);
  return factsAgainst((await fits.of(session, group))!, side, owner, partners);
}

/** The row passes through the cached snapshot, where its other columns would stay, and look like the group's. */
function cellsThatCount({ model }: Snapshot, cells: Cells): Cells {
  const isRead = readsColumn(model);
  return new Map([...cells].filter(([name]) => isRead(name)));
}

function exactMatches(
  snapshot: Snapshot,
  side: Side,
  { partners, scores }: { partners: Int32Array; scores: Int32Array },
  ownerToExplain?: Cells,
): Match[] {
  const table = snapshot.nodes[snapshot.partnerSide(side)];
  const matches = plainMatches(table.ids, partners, scores);
  if (!ownerToExplain) return matches;
  const partnerCells = Array.from(partners, (row) => table.cellsOf(row));
  return withShares(matches, factsAgainst(snapshot.model, side, ownerToExplain, partnerCells));
}

function withShares(matches: Match[], facts: PairFacts[]): Match[] {
  return matches.map((match, index) => ({ ...match, fields: facts[index].fields }));
}

function limitOf({ limit = LIMITS.topK }: ListOptions): number {
  return wholeNumber('limit', limit, LIMITS.topK);
}
