import { MOST_ZOOM } from './bounds/program.js';

const [LEAST_SURPLUS, FIRST_SURPLUS, MOST_SURPLUS] = [1, 1.5, 12];
/** For lists that end in a crowded level, which may be a tie that no surplus would hold. */
const MOST_CROWDED_SURPLUS = 3.5;
const SPARE_CANDIDATES = 32;
/** The surplus is that which would have served this share of the lists, times a margin. */
const [SERVED_SHARE, MARGIN] = [0.97, 1.1];
export const FIRST_BATCH = 64;

interface Candidates {
  wanted: number;
  /** How many it took to prove the list, or Infinity if it went to the second pass. */
  needed: number;
}

/** How the first pass is run, learnt from the lists found so far. It changes the time that they take, never the lists. */
export class Tuning {
  /** Where lists end near the best possible score, finer levels tell their candidates apart. */
  zoom = 0;
  /** A small first batch, to learn from. */
  batchSize = FIRST_BATCH;
  /** Candidates to keep for each one wanted. It shrinks where bounds turn out tight, and grows where loose. */
  private surplus = FIRST_SURPLUS;
  private readonly listsAtZoom = new Int32Array(MOST_ZOOM + 1);
  private surpluses: number[] = [];
  private tooShort = 0;

  targetFor(wanted: number): number {
    return Math.ceil(this.surplus * wanted) + SPARE_CANDIDATES;
  }

  /** The same without spares, for levels that are tight. */
  rankFor(wanted: number): number {
    return Math.ceil(this.surplus * wanted);
  }

  /** `zoom` is the highest that would have served the list. A shortlist that was too short could not prove it. */
  record(zoom: number, wasTooShort: boolean, { wanted, needed }: Candidates): void {
    this.listsAtZoom[zoom]++;
    this.surpluses.push((needed - SPARE_CANDIDATES) / wanted);
    this.tooShort += Number(wasTooShort);
  }

  endBatch(): void {
    this.batchSize = Infinity;
    const queries = this.surpluses.length;
    if (queries < FIRST_BATCH / 2) return;
    let zoom = 0;
    for (let unserved = this.listsAtZoom[0]; unserved <= queries / 25;) unserved += this.listsAtZoom[++zoom];
    // A higher zoom will tell candidates apart, and may be all that is needed.
    if (zoom <= this.zoom) this.surplus = this.nextSurplus();
    this.zoom = zoom;
    this.listsAtZoom.fill(0);
    this.surpluses = [];
    this.tooShort = 0;
  }

  private nextSurplus(): number {
    const { surplus, surpluses } = this;
    if (this.tooShort > surpluses.length / 8) return Math.min(MOST_SURPLUS, 1.5 * surplus);
    const enough = Float64Array.from(surpluses).sort()[Math.floor(SERVED_SHARE * surpluses.length)];
    if (enough === Infinity) return Math.max(surplus, Math.min(MOST_CROWDED_SURPLUS, 1.5 * surplus));
    return Math.max(LEAST_SURPLUS, Math.min(Math.max(surplus, FIRST_SURPLUS), MARGIN * enough));
  }
}
