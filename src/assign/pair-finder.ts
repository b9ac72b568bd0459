import type { Side } from '../core/node-table.js';
import { LIMITS } from '../core/limits.js';
import { PRICE_RANGE, type PricedSearch } from '../search/priced-search.js';
import { inIdOrder } from '../search/sort-rows.js';
import { type SideView, withWishesBothWays } from '../snapshot/side-view.js';

export interface PairQuery {
  /** Nodes of one side, and those of the side that it is matched with. */
  owners: Int32Array;
  partners: Int32Array;
  depth: number;
  priceOf?: (partner: number) => number;
  /** Changes who is eligible. */
  adapt?: (view: SideView) => SideView;
}

/** One owner's partners, best first. `isWhole` says that it has no others. The arrays are good for the call alone. */
export type OnList = (owner: number, partners: Int32Array, scores: Int32Array, isWhole: boolean) => void;

/**
 * The search, as an assignment needs it. Nodes are numbered in an order that depends on their ids alone, the left ones
 * first, so that no result depends on row order. A pair must pass every rule both ways.
 */
export class PairFinder {
  readonly nodes: number;
  readonly lefts: number;
  /** Each node's row in its side. */
  readonly rows: Int32Array;
  private readonly nodeAt: Record<Side, Int32Array>;

  constructor(readonly search: PricedSearch) {
    const { snapshot } = search;
    const [left, right = new Int32Array(0)] = snapshot.sides.map((side) =>
      inIdOrder(snapshot.nodes[side].liveRows(), snapshot.view(side).ownerHashes),
    );
    [this.lefts, this.nodes] = [left.length, left.length + right.length];
    this.rows = new Int32Array(this.nodes);
    this.rows.set(left);
    this.rows.set(right, left.length);
    this.nodeAt = { left: new Int32Array(snapshot.nodes.left.size), right: new Int32Array(snapshot.nodes.right.size) };
    this.rows.forEach((row, node) => (this.nodeAt[this.sideOf(node)][row] = node));
  }

  sideOf(node: number): Side {
    return node < this.lefts ? 'left' : 'right';
  }

  nodeOf(side: Side, row: number): number {
    return this.nodeAt[side][row];
  }

  nodesOf(side: Side, keeps: (node: number) => boolean = () => true): Int32Array {
    const [first, end] = side === 'left' ? [0, this.lefts] : [this.lefts, this.nodes];
    return Int32Array.from({ length: end - first }, (_, at) => first + at).filter((node) => keeps(node));
  }

  viewOf(side: Side): SideView {
    return withWishesBothWays(this.search.snapshot.view(side));
  }

  /** The prices must lie within `PRICE_RANGE`: see `bandsOf`. */
  async lists({ owners, partners, priceOf, adapt, ...query }: PairQuery, onList: OnList): Promise<void> {
    if (owners.length === 0 || partners.length === 0) return;
    const [ownerAt, partnerAt] = [owners, partners].map((nodes) => this.nodeAt[this.sideOf(nodes[0])]);
    const view = {
      ...this.viewOf(this.sideOf(owners[0])),
      livePartners: partners.map((node) => this.rows[node]).sort(),
    };
    const depth = Math.min(query.depth, partners.length, 2 * LIMITS.topK);
    const chunks = this.search.lists({
      view: adapt?.(view) ?? view,
      owners: owners.map((node) => this.rows[node]),
      depth,
      priceOf: priceOf && ((row) => priceOf(partnerAt[row])),
    });
    for await (const { owners: rows, offsets, partners: found, scores } of chunks) {
      for (let at = 0; at < found.length; at++) found[at] = partnerAt[found[at]];
      rows.forEach((row, list) => {
        const [from, to] = [offsets[list], offsets[list + 1]];
        onList(
          ownerAt[row],
          found.subarray(from, to),
          scores.subarray(from, to),
          to - from < depth || depth === partners.length,
        );
      });
    }
  }
}

/** Splits nodes into runs whose prices one search can take, the cheapest first. */
export function bandsOf(nodes: Int32Array, prices: Float64Array): { nodes: Int32Array; lowest: number }[] {
  const bands = [];
  for (let rest = nodes; rest.length > 0;) {
    const lowest = rest.reduce((least, node) => Math.min(least, prices[node]), Infinity);
    bands.push({ nodes: rest.filter((node) => prices[node] <= lowest + PRICE_RANGE), lowest });
    rest = rest.filter((node) => prices[node] > lowest + PRICE_RANGE);
  }
  return bands;
}
