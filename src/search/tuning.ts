import { MOST_ZOOM } from './bounds/program.js';

const [FIRST_SURPLUS, MOST_SURPLUS] = [1.5, 12];
export const FIRST_BATCH = 64;

/** How the first pass is run, learnt from the lists found so far. It changes the time that they take, never the lists. */
export class Tuning {
  /** Where lists end near the best possible score, finer levels tell their candidates apart. */
  zoom = 0;
  /** A small first batch, to learn from. */
  batchSize = FIRST_BATCH;
  /** Candidates to keep for each one wanted. It grows where bounds turn out loose. */
  private surplus = FIRST_SURPLUS;
  private readonly listsAtZoom = new Int32Array(MOST_ZOOM + 1);
  private queries = 0;
  private tooShort = 0;

  targetFor(wanted: number): number {
    return Math.ceil(this.surplus * wanted) + 32;
  }

  /** The same without spares, for levels that are tight. */
  rankFor(wanted: number): number {
    return Math.ceil(this.surplus * wanted);
  }

  /** `zoom` is the highest that would have served the list. A shortlist that was too short could not prove it. */
  record(zoom: number, wasTooShort: boolean): void {
    this.listsAtZoom[zoom]++;
    this.queries++;
    this.tooShort += Number(wasTooShort);
  }

  endBatch(): void {
    this.batchSize = Infinity;
    if (this.queries < FIRST_BATCH / 2) return;
    let zoom = 0;
    for (let unserved = this.listsAtZoom[0]; unserved <= this.queries / 25;) unserved += this.listsAtZoom[++zoom];
    if (zoom <= this.zoom && this.tooShort > this.queries / 8)
      this.surplus = Math.min(MOST_SURPLUS, 1.5 * this.surplus);
    this.zoom = zoom;
    this.listsAtZoom.fill(0);
    this.queries = this.tooShort = 0;
  }
}
