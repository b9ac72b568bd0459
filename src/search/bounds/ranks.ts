const MOST_MARKS = 8192;

/** Maps values to small whole numbers that keep their order, spread by a sample of the rows' own values. */
export class Ranks {
  /** No value has a higher rank. */
  readonly highest: number;
  private readonly marks: Float64Array;

  constructor(rows: Int32Array, valueOf: (row: number) => number) {
    const marks = new Set<number>();
    const stride = Math.ceil(rows.length / MOST_MARKS);
    for (let i = 0; i < rows.length; i += stride) marks.add(valueOf(rows[i]));
    marks.delete(NaN);
    this.marks = Float64Array.from(marks).sort();
    this.highest = this.marks.length;
  }

  /** The number of marks at or below the value. */
  of(value: number): number {
    const { marks } = this;
    let [low, high] = [0, marks.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (marks[middle] <= value) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
