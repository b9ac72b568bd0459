import { LIMITS } from '../../../core/limits.js';
import type { Side } from '../../../core/node-table.js';
import { publishedFloors } from '../../../cycle/chunks/floors.js';
import { SCORE_UNIT } from '../../../lists/chunk.js';
import { type LentSnapshot, readSnapshot } from '../../../loading/read-snapshot.js';
import { ownersThatMayList } from '../../../cycle/listing-owners.js';
import type { Session } from '../../../store/connection/database.js';
import { getGroup, type GroupRow } from '../../../store/groups.js';
import { readRanksOf } from '../../../store/published-lists.js';
import { getNode } from '../../../store/read-nodes.js';
import type { ListedByOptions } from '../../api/group.js';
import type { Page } from '../../api/input.js';
import type { Match } from '../../api/lists.js';
import { checkSideHasLists, sideOf } from '../../arguments.js';
import { checkedId } from '../../checked-id.js';
import { checkColumnNames } from '../../results/node-columns.js';
import type { Target } from '../context.js';
import { scoringReads } from '../live/ask.js';
import { foreignCursor, readPage } from '../paging.js';
import { readGroup } from '../read-group.js';
import { withValues } from './match-values.js';

/** An owner whose list may hold the node. The score is in millionths. */
interface Candidate {
  id: string;
  score: number;
}

interface Candidates {
  /** The node's key. */
  key: number;
  side: Side;
  /** Best first. */
  owners: Candidate[];
  listsToken: string | null;
}

/** One scan finds the lists that may hold the node, and only those of a page are read. */
export async function listedBy(target: Target, givenId: string, options: ListedByOptions): Promise<Page<Match>> {
  const [side, id, wanted] = [sideOf(options), checkedId(givenId), checkColumnNames(options.with)];
  const { database, parts, name } = target;
  const { signal } = options;
  const group = await getGroup(database, name);
  checkSideHasLists(side, group.bipartite ?? true);
  const found = await scoringReads.run(name.domain, signal, () =>
    readSnapshot(
      group.id,
      { ...parts, database: parts.database.for({ domain: name.domain }) },
      { nodes: 'published', signal },
      (lent) => candidatesFor(target, lent, { side, id }, signal),
    ),
  );

  const page = await readGroup(target, async (session, now) => {
    if (now.id !== group.id || found === 'stale' || now.listsToken !== (found ?? now).listsToken) return undefined;
    await getNode(session, now, side, id);
    const { items, next } = await readPage<Match>(options, cursorOf, async (range) =>
      found ? readListing(session, now, found, range) : [],
    );
    return { items: found ? await withValues(session, now, found.side, items, wanted) : items, next };
  });
  // A cycle published between the reads.
  return page ?? listedBy(target, id, options);
}

/** Undefined if the published lists were made without the node. */
async function candidatesFor(
  target: Target,
  { snapshot, group, state, listsToken }: LentSnapshot,
  node: { side: Side; id: string },
  signal?: AbortSignal,
): Promise<Candidates | 'stale' | undefined> {
  const row = snapshot.nodes[node.side].rowOf(node.id);
  if (row === undefined || !snapshot.nodes[node.side].isLive(row)) return undefined;

  let isStale = false;
  const fetch = <Value>(read: (session: Session) => Promise<Value>): Promise<Value> =>
    readGroup(target, (session, now) => {
      isStale = now.listsToken !== listsToken;
      return read(session);
    });
  const floors = await publishedFloors({ state, settings: target.settings, fetch }, group);
  if (isStale) return 'stale';
  group.floors = { listsToken, byRow: floors };

  const side = snapshot.partnerSide(node.side);
  const owners = (await ownersThatMayList(snapshot, side, row, floors[side], signal))
    .map(({ owner, score }) => ({ id: snapshot.nodes[side].ids[owner], score }))
    .sort(bestFirst);
  return { key: group.keys.byRow[node.side][row], side, owners, listsToken };
}

async function readListing(
  session: Session,
  group: GroupRow,
  { key, side, owners }: Candidates,
  { after, limit }: { after?: string; limit: number },
): Promise<Match[]> {
  const last = after === undefined ? undefined : candidateIn(after);
  const rest = last ? owners.filter((owner) => bestFirst(last, owner) < 0) : owners;
  const listing: Match[] = [];
  // A few more than a page at first, since some have the node only as a spare.
  let size = Math.ceil(1.25 * limit);
  for (let from = 0; from < rest.length && listing.length < limit; from += size, size = LIMITS.topK) {
    const batch = rest.slice(from, from + size);
    const ranks = await readRanksOf(session, group, key, { side, ids: batch.map(({ id }) => id) });
    for (const { id, score } of batch)
      if (ranks.has(id)) listing.push({ referenceId: id, score: score / SCORE_UNIT, rank: ranks.get(id)! });
  }
  return listing.slice(0, limit);
}

function bestFirst(a: Candidate, b: Candidate): number {
  return b.score - a.score || (a.id < b.id ? -1 : Number(a.id > b.id));
}

function cursorOf({ score, referenceId }: Match): string {
  return `${Math.round(score * SCORE_UNIT)} ${referenceId}`;
}

function candidateIn(cursor: string): Candidate {
  const [, score, id] = /^(\d{1,7}) (.+)$/s.exec(cursor) ?? [];
  if (id === undefined) throw foreignCursor();
  return { id, score: Number(score) };
}
