import { digitOf, DIGITS, type HashRows } from './hashes.js';

/**
 * Splits rows by one hash after another, each only as far as it takes to get a part that fits a bucket, and packs
 * neighbouring parts into buckets. So a value shared by nearly all costs nothing, and no bucket can blow up.
 */
export class HashTree {
  buckets = 1;
  /** For each node and digit: the next node, or `~bucket`. */
  private readonly next: number[] = [];
  private filled = 0;

  /** It is grown on a sample, of which `capacity` rows fill a bucket. There is one hash for each depth. */
  constructor(
    hashes: readonly HashRows[],
    sample: Int32Array,
    private readonly capacity: number,
  ) {
    const digits = hashes.map((hash) => {
      let hashed: Int32Array | undefined;
      return (index: number): number => {
        if (!hashed) hash(sample, (hashed = new Int32Array(sample.length)));
        return digitOf(hashed[index]);
      };
    });
    this.grow([...sample.keys()], digits);
  }

  /** Writes `into[row]` for each row. Owners may hash other columns than the partners that the tree was grown on. */
  place(hashes: readonly HashRows[], rows: Int32Array, into: Int16Array): void {
    const next = Int32Array.from(this.next);
    const [waiting, nodes, hashed] = [rows.slice(), new Int32Array(rows.length), new Int32Array(rows.length)];
    for (let depth = 0, count = rows.length; count > 0; depth++) {
      hashes[depth](waiting.subarray(0, count), hashed);
      count = descend(next, hashed, waiting, nodes, count, into);
    }
  }

  private grow(members: readonly number[], [digitAt, ...deeper]: readonly ((index: number) => number)[]): number {
    const node = this.next.length;
    this.next.push(...Array.from({ length: DIGITS }, () => 0));
    const parts = Array.from({ length: DIGITS }, (): number[] => []);
    for (const index of members) parts[digitAt(index)].push(index);
    const splits = (part: readonly number[]): boolean => part.length > this.capacity && deeper.length > 0;
    // Small parts first, so that they share buckets with each other, with whom they have every earlier hash in common.
    parts.forEach((part, digit) => {
      if (!splits(part)) this.next[node + digit] = ~this.bucketFor(part.length);
    });
    parts.forEach((part, digit) => {
      if (splits(part)) this.next[node + digit] = this.grow(part, deeper);
    });
    return node;
  }

  private bucketFor(size: number): number {
    if (this.filled > 0 && this.filled + size > this.capacity) {
      this.buckets++;
      this.filled = 0;
    }
    this.filled += size;
    return this.buckets - 1;
  }
}

/** Moves each waiting row one node down, and returns how many still wait. */
function descend(
  next: Int32Array,
  hashed: Int32Array,
  waiting: Int32Array,
  nodes: Int32Array,
  count: number,
  into: Int16Array,
): number {
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const step = next[nodes[i] + digitOf(hashed[i])];
    into[waiting[i]] = ~step;
    waiting[kept] = waiting[i];
    nodes[kept] = step;
    kept += ~step >>> 31;
  }
  return kept;
}
