import type { ListChunk } from '../lists/chunk.js';
import type { Side } from '../core/node-table.js';
import type { BestList } from './best-list.js';
import { scoreOfKey } from '../lists/order.js';

/** Gathers the lists of some owners, which may be finished in any order. */
export class ChunkBuilder {
  private readonly lengths: Int32Array;
  private readonly partners: Int32Array;
  private readonly scores: Int32Array;
  private readonly floors: Float64Array;

  /** `room` is the length of the longest list. */
  constructor(
    private readonly side: Side,
    mostLists: number,
    private readonly room: number,
  ) {
    this.lengths = new Int32Array(mostLists);
    this.partners = new Int32Array(mostLists * room);
    this.scores = new Int32Array(mostLists * room);
    this.floors = new Float64Array(mostLists);
  }

  /** `isWhole` says that no eligible partner was passed over, so that a short list holds them all. */
  set(index: number, list: BestList, isWhole = true): void {
    list.settle();
    const { length, rows, keys } = list;
    const start = index * this.room;
    for (let i = 0; i < length; i++) {
      this.partners[start + i] = rows[i];
      this.scores[start + i] = scoreOfKey(keys[i]);
    }
    this.end(index, list, length, isWhole);
  }

  /** As `set`, for partners that are in order already. `list` was started for their owner. */
  setOrdered(index: number, list: BestList, partners: Int32Array, scores: Int32Array, isWhole: boolean): void {
    this.partners.set(partners, index * this.room);
    this.scores.set(scores, index * this.room);
    this.end(index, list, partners.length, isWhole);
  }

  private end(index: number, list: BestList, length: number, isWhole: boolean): void {
    const last = index * this.room + length - 1;
    const hasFloor = length > 0 && (!isWhole || length >= list.depth);
    this.lengths[index] = length;
    this.floors[index] = hasFloor ? list.keyOf(this.partners[last], this.scores[last]) : Infinity;
  }

  lengthAt(index: number): number {
    return this.lengths[index];
  }

  /** `owners` are those of the lists from index 0 on. */
  finish(owners: Int32Array): ListChunk {
    const { side, room, partners, scores } = this;
    const floors = this.floors.slice(0, owners.length);
    const offsets = new Int32Array(owners.length + 1);
    for (let index = 0; index < owners.length; index++) {
      const [from, length] = [index * room, this.lengths[index]];
      if (offsets[index] !== from) {
        partners.copyWithin(offsets[index], from, from + length);
        scores.copyWithin(offsets[index], from, from + length);
      }
      offsets[index + 1] = offsets[index] + length;
    }
    const total = offsets[owners.length];
    const trim = (array: Int32Array): Int32Array => (total === array.length ? array : array.slice(0, total));
    return { side, owners: owners.slice(), offsets, partners: trim(partners), scores: trim(scores), floors };
  }
}
