import { inSlices, type Steps } from '../core/long-work/steps.js';
import { type GroupNodes, NodeTable, type Side } from '../core/node-table.js';
import type { FittedModel } from '../model/fitted-model.js';
import { readsColumn } from '../model/model-columns.js';
import { keyOf, type NodePage } from '../store/cycle/fetch-nodes.js';
import { MetadataReader, type StoredColumn } from './metadata-reader.js';
import { PageText } from './page-text.js';

export type Pages = AsyncIterable<NodePage> | Iterable<NodePage>;

/** What to keep of the pages. */
export interface Wanted {
  /** If not, right nodes are passed over. */
  readonly bipartite: boolean;
  /** Asked once for each key of each side. */
  readonly isRead: (column: string, side: Side) => boolean;
}

export interface LoadedNodes {
  /** A node that is gone has a row that is deleted. */
  readonly nodes: GroupNodes;
  /** By row, the keys that lists are stored by. */
  readonly keys: Record<Side, number[]>;
  /** All that the nodes have, read or not. */
  readonly columns: Record<Side, StoredColumn[]>;
}

export function wantedBy(model: FittedModel): Wanted {
  return { bipartite: model.bipartite, isRead: readsColumn(model) };
}

/** The one way from stored nodes to tables. It works in slices. */
export async function loadNodes(
  pages: Pages,
  { bipartite, isRead }: Wanted,
  signal?: AbortSignal,
): Promise<LoadedNodes> {
  const nodes = { left: new NodeTable(), right: new NodeTable() };
  // Ids are then indexed as they come, and not all at once by the first look-up.
  for (const table of Object.values(nodes)) table.rowOf('');
  const keys: LoadedNodes['keys'] = { left: [], right: [] };
  const readerOf = (side: Side): MetadataReader => new MetadataReader(nodes[side], (name) => isRead(name, side));
  const readers = { left: readerOf('left'), right: readerOf('right') };
  const text = new PageText();

  function* read({ keys: signedKeys, ids, metadata }: NodePage): Steps {
    text.load(metadata);
    for (let index = 0, start = 0, end = 0; index < signedKeys.length; index++, start = end + 1) {
      end = index + 1 < signedKeys.length ? metadata.indexOf('\n', start) : metadata.length;
      const side = signedKeys[index] < 0 ? 'right' : 'left';
      if (side === 'right' && !bipartite) continue;
      const row = nodes[side].append(ids[index]);
      keys[side].push(keyOf(signedKeys[index]));
      if (start === end) nodes[side].delete(row);
      else readers[side].read(row, text, start, end);
      // After each 4,096 characters or so.
      if (start >> 12 !== (end + 1) >> 12) yield;
    }
  }

  for await (const page of pages) await inSlices(read(page), signal);
  return { nodes, keys, columns: { left: [...readers.left.met.values()], right: [...readers.right.met.values()] } };
}
