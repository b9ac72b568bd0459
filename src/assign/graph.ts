/** Pairs of nodes with their scores, as three numbers each. */
export class Edges {
  length = 0;
  words = new Int32Array(3 * 1024);

  static of(...parts: Edges[]): Edges {
    const all = new Edges();
    for (const part of parts) part.forEach((a, b, score) => all.add(a, b, score));
    return all;
  }

  add(a: number, b: number, score: number): void {
    if (3 * this.length === this.words.length) {
      const grown = new Int32Array(2 * this.words.length);
      grown.set(this.words);
      this.words = grown;
    }
    const at = 3 * this.length++;
    this.words[at] = Math.min(a, b);
    this.words[at + 1] = Math.max(a, b);
    this.words[at + 2] = score;
  }

  forEach(visit: (a: number, b: number, score: number) => void): void {
    const { words } = this;
    for (let at = 0; at < 3 * this.length; at += 3) visit(words[at], words[at + 1], words[at + 2]);
  }

  sum(): number {
    let sum = 0;
    this.forEach((_a, _b, score) => (sum += score));
    return sum;
  }

  /** How many of them each node is in. */
  loads(nodes: number): Int32Array {
    const loads = new Int32Array(nodes);
    this.forEach((a, b) => {
      loads[a]++;
      loads[b]++;
    });
    return loads;
  }

  /** Keeps the first of each pair, and sorts them by their lower node. */
  deduplicate(nodes: number): void {
    const ends = new Int32Array(nodes + 1);
    this.forEach((a) => (ends[a + 1] += 3));
    for (let node = 0; node < nodes; node++) ends[node + 1] += ends[node];
    const sorted = new Int32Array(3 * this.length);
    this.forEach((a, b, score) => {
      sorted[ends[a]++] = a;
      sorted[ends[a]++] = b;
      sorted[ends[a]++] = score;
    });
    const lastMet = new Int32Array(nodes).fill(-1);
    this.length = 0;
    for (let at = 0; at < sorted.length; at += 3) {
      if (lastMet[sorted[at + 1]] !== sorted[at]) this.add(sorted[at], sorted[at + 1], sorted[at + 2]);
      lastMet[sorted[at + 1]] = sorted[at];
    }
  }
}

/** Each edge as two arcs. Those of node v are `starts[v]` up to `starts[v + 1]`. */
export class Graph {
  readonly starts: Int32Array;
  readonly heads: Int32Array;
  readonly scores: Int32Array;
  /** Each arc's way back. */
  readonly reverses: Int32Array;

  constructor(nodes: number, edges: Edges, leastScore = 0) {
    const starts = (this.starts = new Int32Array(nodes + 1));
    edges.forEach((a, b, score) => {
      if (score < leastScore) return;
      starts[a + 1]++;
      starts[b + 1]++;
    });
    for (let node = 0; node < nodes; node++) starts[node + 1] += starts[node];
    const [heads, scores, reverses] = [0, 1, 2].map(() => new Int32Array(starts[nodes]));
    [this.heads, this.scores, this.reverses] = [heads, scores, reverses];
    const next = starts.slice();
    edges.forEach((a, b, score) => {
      if (score < leastScore) return;
      const there = next[a]++;
      const back = next[b]++;
      heads[there] = b;
      heads[back] = a;
      scores[there] = scores[back] = score;
      reverses[there] = back;
      reverses[back] = there;
    });
  }

  /** -1 if there is none. */
  arcBetween(from: number, to: number): number {
    for (let arc = this.starts[from]; arc < this.starts[from + 1]; arc++) if (this.heads[arc] === to) return arc;
    return -1;
  }

  /** Of two arcs of one node. */
  swap(a: number, b: number): void {
    swapIn(this.heads, a, b);
    swapIn(this.scores, a, b);
    swapIn(this.reverses, a, b);
    this.reverses[this.reverses[a]] = a;
    this.reverses[this.reverses[b]] = b;
  }
}

function swapIn(array: Int32Array, a: number, b: number): void {
  const held = array[a];
  array[a] = array[b];
  array[b] = held;
}
