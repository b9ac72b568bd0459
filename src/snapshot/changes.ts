import type { Cells } from '../core/cell.js';
import type { Steps } from '../core/long-work/steps.js';
import type { Side } from '../core/node-table.js';
import type { Snapshot } from './snapshot.js';

export interface Changes {
  /** Each id at most once a side. No cells mean that it was deleted. */
  nodes: readonly { side: Side; id: string; cells: Cells | undefined }[];
  /** What derived columns count to from now on. */
  today?: string;
}

export function* applyChanges(snapshot: Snapshot, { nodes, today }: Changes): Steps {
  if (today && today !== snapshot.today) yield* snapshot.moveTo(today);
  for (const { side, id, cells } of nodes) {
    if (cells) snapshot.put(side, id, cells);
    else snapshot.delete(side, id);
    yield;
  }
}
