import { getHeapStatistics } from 'node:v8';
import { LimitError, MatchloomError } from '../errors.js';
import { LIMITS } from '../limits.js';
import type { OnProgress } from '../notes.js';
import type { Session } from '../store/connection/database.js';
import { fetchExclusions, fetchNodes, type Moment } from '../store/cycle/fetch-taken.js';
import type { GroupState } from '../store/cycle/group-state.js';
import { NodeTable, type GroupNodes, type IdPair } from '../tables/node-table.js';
import { NodeKeys } from './node-keys.js';
import { PlainMetadata } from './plain-metadata.js';
import { StoredCells } from './stored-cells.js';

/** Where a group is read from, and how. */
export interface Source {
  readonly state: GroupState;
  readonly batchSize: number;
  /** Runs one read. A cycle's source retries it; a reader's runs all in one transaction. */
  fetch<Value>(read: (session: Session) => Promise<Value>): Promise<Value>;
  readonly onProgress?: OnProgress;
}

export interface LoadedNodes {
  nodes: GroupNodes;
  keys: NodeKeys;
  cells: StoredCells;
  exclusions: IdPair[];
}

const FIRST_PAGE_KEYS = 200;
const PAGE_BYTES = 2 * 2 ** 20;
const USABLE_HEAP = 0.8;

/** Reads a whole group in pages. The database sends the next page while this one is parsed, and others get their turn between. */
export async function loadNodes(source: Source, moment: Moment, bipartite: boolean): Promise<LoadedNodes> {
  const { state, batchSize } = source;
  const total = state.leftCount + state.rightCount;
  checkNodeCount(total);
  const nodes = { left: new NodeTable(), right: new NodeTable() };
  const [keys, cells] = [new NodeKeys(), new StoredCells()];
  const plain = { left: new PlainMetadata(nodes.left), right: new PlainMetadata(nodes.right) };

  let nextKey = 0;
  const fetchPage = (size: number): ReturnType<typeof fetchNodes> | undefined => {
    if (nextKey >= state.nextKey) return undefined;
    const range: [number, number] = [nextKey, (nextKey = Math.min(nextKey + size, state.nextKey))];
    const page = source.fetch((session) => fetchNodes(session, state, moment, range));
    // Nobody waits for it if the page before fails.
    page.catch(() => {});
    return page;
  };

  let size = Math.min(FIRST_PAGE_KEYS, batchSize);
  for (let coming = fetchPage(size); coming;) {
    const page = await coming;
    size = Math.min(batchSize, Math.ceil(size * Math.min(4, PAGE_BYTES / page.bytes)));
    coming = fetchPage(size);
    await new Promise(setImmediate);
    for (const { key, side, id, metadata } of page.nodes) {
      if (metadata === undefined || (side === 'right' && !bipartite)) continue;
      const table = nodes[side];
      keys.set(side, plain[side].append(id, metadata) ?? table.append(id, cells.read(table, side, id, metadata)), key);
    }
    const done = nodes.left.size + nodes.right.size;
    checkHeap(done, total);
    source.onProgress?.({ stage: 'fetch', done: Math.min(done, total), total });
  }
  return { nodes, keys, cells, exclusions: await source.fetch((session) => fetchExclusions(session, state, moment)) };
}

export function checkNodeCount(count: number): void {
  if (count <= LIMITS.nodesPerGroup) return;
  throw new LimitError({
    problem: `The group has ${count} nodes, and the limit is ${LIMITS.nodesPerGroup} nodes a group.`,
    fix: 'Split it into several groups.',
  });
}

/** A full heap would end the process, and every other group's cycle with it. */
function checkHeap(loaded: number, total: number): void {
  const { used_heap_size: used, heap_size_limit: limit } = getHeapStatistics();
  if (used < USABLE_HEAP * limit) return;
  const needed = Math.ceil((used * total) / Math.max(1, loaded) / USABLE_HEAP / 2 ** 20);
  throw new MatchloomError({
    problem: `The group's nodes need about ${needed} MiB of memory, and Node.js allows ${Math.floor(limit / 2 ** 20)} MiB.`,
    fix: `Set NODE_OPTIONS=--max-old-space-size=${needed}, or store fewer columns.`,
  });
}
