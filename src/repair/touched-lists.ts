import { orderKey, pointOf, positionOn, ringOf, scoreOfKey } from '../lists/order.js';
import { findReach } from '../search/reach.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import { SCORE_UNIT } from '../lists/chunk.js';
import type { Side } from '../core/node-table.js';

/** A list that more nodes enter is searched again, which bounds the memory that a repair takes. */
const MOST_ARRIVALS = 64;

/** The lists of one side that changed partners leave or enter. */
export class TouchedLists {
  /** For each list to mend, the partners that enter it, as pairs of row and score. */
  readonly arrivals = new Map<number, number[]>();
  readonly toSearch = new Set<number>();

  /** `floors` are those of the published lists, by row. */
  constructor(
    private readonly snapshot: Snapshot,
    private readonly side: Side,
    private readonly floors: Float64Array,
  ) {}

  /** Call it while the partners still have their old values. */
  async findDepartures(partners: Int32Array, signal?: AbortSignal): Promise<void> {
    await this.scan(partners, signal, (owner) => void this.touch(owner));
  }

  /** Call it once they have their new ones. */
  async findArrivals(partners: Int32Array, signal?: AbortSignal): Promise<void> {
    await this.scan(partners, signal, (owner, partner, score) => {
      const arrivals = this.touch(owner);
      if (arrivals.length < 2 * MOST_ARRIVALS) arrivals.push(partner, score);
      else this.toSearch.add(owner);
    });
  }

  private touch(owner: number): number[] {
    let arrivals = this.arrivals.get(owner);
    if (!arrivals) this.arrivals.set(owner, (arrivals = []));
    return arrivals;
  }

  /** Finds the lists in which a partner would stand at or above the floor. */
  async scan(
    partners: Int32Array,
    signal: AbortSignal | undefined,
    onTouch: (owner: number, partner: number, score: number) => void,
  ): Promise<void> {
    if (partners.length === 0) return;
    const { snapshot, floors, toSearch } = this;
    const fromPartners = snapshot.view(snapshot.partnerSide(this.side));
    const { ownerHashes: partnerHashes, partnerHashes: ownerHashes, leastScore } = fromPartners;
    // A row past the floors is new, and is searched anyway.
    const leastScores = new Int32Array(snapshot.nodes[this.side].size).fill(SCORE_UNIT + 1);
    for (let row = 0; row < Math.min(floors.length, leastScores.length); row++) {
      leastScores[row] = floors[row] === Infinity ? leastScore : scoreOfKey(floors[row]);
    }
    for (const row of toSearch) leastScores[row] = SCORE_UNIT + 1;

    const onReach = (partner: number, owner: number, score: number): void => {
      const position = positionOn(ringOf(ownerHashes, owner), partnerHashes, partner);
      if (orderKey(score, pointOf(ownerHashes, owner), position) <= floors[owner]) onTouch(owner, partner, score);
    };
    await findReach(fromPartners, partners, leastScores, onReach, signal);
  }
}
