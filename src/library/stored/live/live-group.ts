import type { Cells } from '../../../core/cell.js';
import type { Steps } from '../../../core/long-work/steps.js';
import type { Exclusion } from '../../../core/exclusion.js';
import { NodeTable, type Side } from '../../../core/node-table.js';
import type { FittedModel } from '../../../model/fitted-model.js';
import { Snapshot } from '../../../snapshot/snapshot.js';

export interface Node {
  readonly side: Side;
  readonly id: string;
  readonly cells: Cells;
}

/** Some of an owner's partners. The owner is row `OWNER` of `guest`. */
export interface Partners {
  readonly guest: Snapshot;
  readonly table: NodeTable;
  readonly rows: Int32Array;
}

export const OWNER = 0;

/**
 * A group's nodes as they stand, in layers: a snapshot, and over it a small one of the nodes that have changed since. A
 * node hides its older self, and an owner is scored as a guest of each layer, so that a read changes none of them.
 */
export class LiveGroup {
  readonly model: FittedModel;
  readonly today: string;

  /** `layers` come newest first. */
  constructor(private readonly layers: readonly Snapshot[]) {
    this.model = layers[0].model;
    this.today = layers[0].today;
  }

  /** Undefined if there is no such node. */
  find(side: Side, id: string): Node | undefined {
    const cells = this.layers.find(({ nodes }) => nodes[side].rowOf(id) !== undefined)?.nodes[side].cellsOfNode(id);
    return cells && { side, id, cells };
  }

  partnerSide(side: Side): Side {
    return this.layers[0].partnerSide(side);
  }

  /** Every partner of an owner, which need not be in the group. `exclusions` are those that name it. */
  *partnersOf({ side, id, cells }: Node, exclusions: readonly Exclusion[]): Steps<Partners[]> {
    const partnerSide = this.partnerSide(side);
    const own = { left: new NodeTable(), right: new NodeTable() };
    own[side].append(id, cells);
    const hiddenIds = [side === partnerSide ? [id] : []];
    const found: Partners[] = [];
    for (const host of this.layers) {
      const table = host.nodes[partnerSide];
      if (table.size === 0) continue;
      const guest = yield* Snapshot.build(this.model, own, exclusions, { host });
      const isHidden = new Uint8Array(table.size);
      for (const ids of hiddenIds) for (const hidden of ids) yield void (isHidden[table.rowOf(hidden) ?? -1] = 1);
      found.push({ guest, table, rows: without(guest.view(side).livePartners, isHidden) });
      hiddenIds.push(table.ids);
    }
    return found;
  }
}

function without(rows: Int32Array, isHidden: Uint8Array): Int32Array {
  const kept = new Int32Array(rows.length);
  let count = 0;
  for (let at = 0; at < rows.length; at++) if (!isHidden[rows[at]]) kept[count++] = rows[at];
  return kept.subarray(0, count);
}
