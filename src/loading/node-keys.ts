import type { Side } from '../core/node-table.js';

/** Translates between a snapshot's rows, which differ from process to process, and the keys that lists are stored by. */
export class NodeKeys {
  /** By key, a left row as itself and a right row as its complement. The keys of deleted nodes leave holes. */
  private readonly rows: (number | undefined)[] = [];

  constructor(readonly byRow: Record<Side, number[]>) {
    for (const side of ['left', 'right'] as const) byRow[side].forEach((key, row) => this.set(side, row, key));
  }

  /** One past the greatest key. */
  get end(): number {
    return this.rows.length;
  }

  set(side: Side, row: number, key: number): void {
    this.byRow[side][row] = key;
    this.rows[key] = side === 'left' ? row : ~row;
  }

  /** Undefined for a key of the other side, or one that the snapshot never held. */
  rowOf(side: Side, key: number): number | undefined {
    const found = this.rows[key];
    if (found === undefined) return undefined;
    const row = side === 'left' ? found : ~found;
    return row < 0 ? undefined : row;
  }

  /** The order on which all processes agree. */
  inKeyOrder(side: Side, rows: Int32Array): Int32Array {
    const keys = this.byRow[side];
    const isSorted = rows.every((row, index) => index === 0 || keys[rows[index - 1]] < keys[row]);
    return isSorted ? rows : rows.toSorted((a, b) => keys[a] - keys[b]);
  }

  of(side: Side, rows: Int32Array): Int32Array {
    return rows.map((row) => this.byRow[side][row]);
  }
}
