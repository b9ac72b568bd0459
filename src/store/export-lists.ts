import type { ListChunk } from '../lists/chunk.js';
import { NodeTable, type Side } from '../core/node-table.js';
import { barredPairs } from './barred.js';
import { CopyReader } from './connection/binary-copy.js';
import type { Database, Session } from './connection/database.js';
import { cursorPages } from './cursor-pages.js';
import { getGroup, type GroupName, type GroupRow } from './groups.js';
import { ENTRY_BYTES, entryCount, keyAt, scoreAt } from './list-entries.js';
import { publishedMetadata } from './published-lists.js';
import { Spool } from './spool.js';

/** At the longest lists, 16 MB a page. */
const LISTS_PER_PAGE = 2000;

/** The visible nodes of a side, in the byte order of their ids, which every database agrees on. */
interface VisibleNodes {
  table: NodeTable;
  keys: number[];
}

interface ListIndex {
  group: GroupRow;
  side: Side;
  owners: VisibleNodes;
  partners: VisibleNodes;
  /** With holes: a group with much turnover has used far more keys than it has nodes. */
  partnerRowOfKey: (number | undefined)[];
  /** By owner's row, the rows of the partners that an exclusion bars. */
  barred: Map<number, Set<number>>;
}

export interface ExportedLists {
  group: GroupRow;
  owners: NodeTable;
  partners: NodeTable;
  chunks: AsyncIterable<ListChunk>;
  close(): Promise<void>;
}

interface ExportRequest {
  side: Side;
  spoolDirectory: string;
  signal?: AbortSignal;
  /** Runs at the same moment of the database. */
  readMore?: (session: Session, nodes: Pick<ExportedLists, 'group' | 'owners' | 'partners'>) => Promise<void>;
}

/**
 * Every list of a side as readers see it, all from one moment of the database. They are fetched before the first is
 * given, so that a slow reader holds no connection.
 */
export async function exportLists(
  database: Database,
  name: GroupName,
  { side, spoolDirectory, signal, readMore }: ExportRequest,
): Promise<ExportedLists> {
  const spool = new Spool(spoolDirectory);
  const index = await database
    .for({ signal })
    .transaction(async (session) => {
      const fetched = await fetchLists(session, name, side, spool);
      await readMore?.(session, {
        group: fetched.group,
        owners: fetched.owners.table,
        partners: fetched.partners.table,
      });
      return fetched;
    }, 'repeatable read, read only')
    .catch(async (error: unknown) => {
      await spool.close();
      throw error;
    });

  async function* chunks(): AsyncGenerator<ListChunk> {
    let first = 0;
    for await (const page of spool.pages()) {
      signal?.throwIfAborted();
      yield visibleChunk(index, first, page);
      first += LISTS_PER_PAGE;
    }
    await spool.close();
  }

  const { group, owners, partners } = index;
  return { group, owners: owners.table, partners: partners.table, chunks: chunks(), close: () => spool.close() };
}

async function fetchLists(session: Session, name: GroupName, side: Side, spool: Spool): Promise<ListIndex> {
  const index = await readIndex(session, await getGroup(session, name), side);
  const { keys } = index.owners;
  for (let first = 0; first < keys.length; first += LISTS_PER_PAGE) {
    const page = await session.copyOut(
      `select coalesce((select listed from matchloom.lists where slot = ${index.group.firstSlot} + key), '')
       from unnest('{${keys.slice(first, first + LISTS_PER_PAGE).join(',')}}'::integer[]) key`,
    );
    await spool.add(page);
  }
  return index;
}

async function readIndex(session: Session, group: GroupRow, side: Side): Promise<ListIndex> {
  const owners = await readVisibleNodes(session, group, side);
  const partners = group.bipartite
    ? await readVisibleNodes(session, group, side === 'left' ? 'right' : 'left')
    : owners;
  const partnerRowOfKey: (number | undefined)[] = [];
  // In rising order, which keeps the array quick while its keys are dense.
  const byKey = Int32Array.from(partners.keys.keys()).sort((a, b) => partners.keys[a] - partners.keys[b]);
  for (const row of byKey) partnerRowOfKey[partners.keys[row]] = row;

  const barred = new Map<number, Set<number>>();
  const { text, values } = barredPairs({ groupId: group.id, side, bipartite: group.bipartite ?? false }).compile();
  for await (const page of cursorPages<{ owner_id: string; partner_id: string }>(session, text, values)) {
    for (const pair of page) {
      const [owner, partner] = [owners.table.rowOf(pair.owner_id), partners.table.rowOf(pair.partner_id)];
      if (owner === undefined || partner === undefined) continue;
      barred.set(owner, (barred.get(owner) ?? new Set()).add(partner));
    }
  }
  return { group, side, owners, partners, partnerRowOfKey, barred };
}

async function readVisibleNodes(session: Session, group: GroupRow, side: Side): Promise<VisibleNodes> {
  const select = `select (slot - first_slot)::integer as key, reference_id as id from matchloom.taken_nodes t
    where group_id = $1 and side = $2 and ${publishedMetadata(group)} is not null
      and (select true from matchloom.nodes n
           where (n.group_id, n.side, n.reference_id) = (t.group_id, t.side, t.reference_id))
    order by reference_id`;
  const nodes: VisibleNodes = { table: new NodeTable(), keys: [] };
  for await (const page of cursorPages<{ key: number; id: string }>(session, select, [group.id, side])) {
    for (const { key, id } of page) nodes.keys[nodes.table.append(id)] = key;
  }
  return nodes;
}

function visibleChunk({ side, owners, partnerRowOfKey, barred }: ListIndex, first: number, page: Buffer): ListChunk {
  const count = Math.min(LISTS_PER_PAGE, owners.keys.length - first);
  const offsets = new Int32Array(count + 1);
  const partners = new Int32Array(Math.floor(page.length / ENTRY_BYTES));
  const scores = new Int32Array(partners.length);
  const reader = new CopyReader(page);
  let end = 0;
  for (let list = 0; reader.nextRow(); list++) {
    const entries = reader.bytes();
    const barredRows = barred.get(first + list);
    for (let at = 0, length = entryCount(entries); at < length; at++) {
      const partner = partnerRowOfKey[keyAt(entries, at)];
      if (partner === undefined || barredRows?.has(partner)) continue;
      partners[end] = partner;
      scores[end++] = scoreAt(entries, at);
    }
    offsets[list + 1] = end;
  }
  return {
    side,
    owners: Int32Array.from({ length: count }, (_, list) => first + list),
    offsets,
    partners: partners.subarray(0, end),
    scores: scores.subarray(0, end),
    // An export is never mended, so it claims to know nothing past its entries.
    floors: new Float64Array(count),
  };
}
