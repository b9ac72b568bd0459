import { getHeapStatistics } from 'node:v8';
import { LimitError, MatchloomError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import type { OnProgress } from '../core/notes.js';
import type { Session } from '../store/connection/database.js';
import { fetchNodes, FIRST_RANGE, type KeyRange, type NodePage } from '../store/cycle/fetch-nodes.js';
import { fetchExclusions, type Moment } from '../store/cycle/fetch-taken.js';
import type { GroupState } from '../store/cycle/group-state.js';
import { NodeTable, type GroupNodes, type IdPair } from '../core/node-table.js';
import { NodeKeys } from './node-keys.js';
import { PlainMetadata } from './plain-metadata.js';
import { StoredCells } from '../store/stored-cells.js';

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

const USABLE_HEAP = 0.8;

export async function loadNodes(source: Source, moment: Moment, bipartite: boolean): Promise<LoadedNodes> {
  const { state } = source;
  const total = state.leftCount + state.rightCount;
  checkNodeCount(total);
  const nodes = { left: new NodeTable(), right: new NodeTable() };
  const [keys, cells] = [new NodeKeys(), new StoredCells()];
  const plain = { left: new PlainMetadata(nodes.left), right: new PlainMetadata(nodes.right) };

  function readPage({ keys: signedKeys, ids, metadata }: NodePage): void {
    plain.left.load(metadata);
    if (bipartite) plain.right.load(metadata);
    for (let index = 0, start = 0, end = 0; index < signedKeys.length; index++, start = end + 1) {
      end = index + 1 < signedKeys.length ? metadata.indexOf('\n', start) : metadata.length;
      const side = signedKeys[index] < 0 ? 'right' : 'left';
      if (side === 'right' && !bipartite) continue;
      const id = ids[index];
      const row =
        plain[side].append(id, start, end) ??
        nodes[side].append(id, cells.read(nodes[side], side, id, metadata.slice(start, end)));
      keys.set(side, row, side === 'left' ? signedKeys[index] : ~signedKeys[index]);
    }
  }

  for await (const page of pagesOf(source, moment)) {
    readPage(page);
    const done = nodes.left.size + nodes.right.size;
    checkHeap(done, total);
    source.onProgress?.({ stage: 'fetch', done: Math.min(done, total), total });
  }
  return { nodes, keys, cells, exclusions: await source.fetch((session) => fetchExclusions(session, state, moment)) };
}

/** The database makes the next page while this one is parsed, and others get their turn between. */
async function* pagesOf(source: Source, moment: Moment): AsyncGenerator<NodePage> {
  const { state, batchSize } = source;
  const fetch = (range: KeyRange): ReturnType<typeof fetchNodes> | undefined => {
    if (range.from >= state.nextKey) return undefined;
    const coming = source.fetch((session) => fetchNodes(session, state, moment, range, batchSize));
    // Nobody waits for it if the page before fails.
    coming.catch(() => {});
    return coming;
  };
  for (let coming = fetch(FIRST_RANGE); coming;) {
    const { page, next } = await coming;
    coming = fetch(next);
    await new Promise(setImmediate);
    yield page;
  }
}

export function checkNodeCount(count: number): void {
  if (count <= LIMITS.nodesPerGroup) return;
  throw new LimitError({
    code: 'too-many-nodes',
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
    code: 'out-of-memory',
    problem: `The group's nodes need about ${needed} MiB of memory, and Node.js allows ${Math.floor(limit / 2 ** 20)} MiB.`,
    fix: `Set NODE_OPTIONS=--max-old-space-size=${needed}, or store fewer columns.`,
  });
}
