/** A binary heap of whole numbers by key, in typed arrays. */
export class MinHeap {
  size = 0;
  private keys = new Float64Array(1024);
  private values = new Int32Array(1024);

  /** Infinity if it is empty. */
  get leastKey(): number {
    return this.size > 0 ? this.keys[0] : Infinity;
  }

  push(key: number, value: number): void {
    if (this.size === this.keys.length) this.grow();
    const { keys, values } = this;
    let at = this.size++;
    for (let parent = (at - 1) >> 1; at > 0 && keys[parent] > key; at = parent, parent = (at - 1) >> 1) {
      keys[at] = keys[parent];
      values[at] = values[parent];
    }
    keys[at] = key;
    values[at] = value;
  }

  pop(): number {
    const { keys, values } = this;
    const least = values[0];
    const size = --this.size;
    const key = keys[size];
    let at = 0;
    for (let child = 1; child < size; at = child, child = 2 * at + 1) {
      if (child + 1 < size && keys[child + 1] < keys[child]) child++;
      if (keys[child] >= key) break;
      keys[at] = keys[child];
      values[at] = values[child];
    }
    keys[at] = key;
    values[at] = values[size];
    return least;
  }

  private grow(): void {
    const [keys, values] = [new Float64Array(2 * this.size), new Int32Array(2 * this.size)];
    keys.set(this.keys);
    values.set(this.values);
    [this.keys, this.values] = [keys, values];
  }
}
