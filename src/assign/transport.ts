// The transportation problem, by shortest augmenting paths with whole-number prices.
//
// Each node has a price. An edge that is worth more than its two prices is used, and one that is worth less is not. A
// node with a positive price is full, and one with a negative price holds no more than its minimum. Where all that holds,
// the prices prove the pairs optimal, also against any edge outside the graph that is worth no more than its prices.
import type { Steps } from '../core/long-work/steps.js';
import { Edges, Graph } from './graph.js';
import { MinHeap } from './min-heap.js';

/** More than any path can gain in scores, so that a place which meets a minimum is worth more than all of them. */
const MINIMUM_BONUS = 2 ** 42;
/** And one more pair is worth more than that. */
export const PAIR_BONUS = 2 * MINIMUM_BONUS;

export interface Capacities {
  /** Left nodes come first. */
  lefts: number;
  min: Int32Array;
  max: Int32Array;
}

export class Transport {
  readonly prices: Float64Array;
  /** A node's used arcs are its first `loads[node]`. */
  readonly loads: Int32Array;
  private graph: Graph;
  private readonly distances: Float64Array;
  private readonly arcsIn: Int32Array;
  private readonly reached: Int32Array;
  private readonly settled: Int32Array;
  private readonly heap = new MinHeap();

  /** With a `scoreWeight` of 0 it only makes as many pairs, and meets as much of the minimums, as it can. */
  constructor(
    private readonly capacities: Capacities,
    readonly scoreWeight: 0 | 1,
  ) {
    const nodes = capacities.max.length;
    this.graph = new Graph(nodes, new Edges());
    this.prices = new Float64Array(nodes);
    this.distances = new Float64Array(nodes).fill(Infinity);
    [this.loads, this.arcsIn, this.reached, this.settled] = [0, 1, 2, 3].map(() => new Int32Array(nodes));
  }

  /** How much more than its two prices an edge is worth. */
  gainOf(a: number, b: number, score: number): number {
    return PAIR_BONUS + this.scoreWeight * score - this.prices[a] - this.prices[b];
  }

  pairs(): Edges {
    const { starts, heads, scores } = this.graph;
    const pairs = new Edges();
    for (let left = 0; left < this.capacities.lefts; left++)
      for (let arc = starts[left]; arc < starts[left] + this.loads[left]; arc++)
        pairs.add(left, heads[arc], scores[arc]);
    return pairs;
  }

  isUsed(left: number, right: number): boolean {
    const { starts, heads } = this.graph;
    for (let arc = starts[left]; arc < starts[left] + this.loads[left]; arc++) if (heads[arc] === right) return true;
    return false;
  }

  /** Finds the optimum in a graph, starting from the prices and pairs of the one before. */
  *solve(graph: Graph): Steps {
    this.moveTo(graph);
    for (let node = 0; node < this.loads.length; node++)
      while (this.loads[node] < this.neededLoad(node)) yield this.augment(node);
  }

  private moveTo(graph: Graph): void {
    const { prices, loads } = this;
    const before = this.pairs();
    const { starts, heads, scores } = (this.graph = graph);
    loads.fill(0);
    before.forEach((left, right) => {
      const arc = graph.arcBetween(left, right);
      if (arc >= 0) this.use(left, arc);
    });
    for (let left = 0; left < this.capacities.lefts; left++) {
      for (let arc = starts[left] + loads[left]; arc < starts[left + 1]; arc++)
        prices[left] += Math.max(0, this.gainOf(left, heads[arc], scores[arc]));
      for (let arc = starts[left] + loads[left] - 1; arc >= starts[left]; arc--)
        if (this.gainOf(left, heads[arc], scores[arc]) < 0) this.release(left, arc);
    }
  }

  private neededLoad(node: number): number {
    const price = this.prices[node];
    return price > 0 ? this.capacities.max[node] : price > -MINIMUM_BONUS ? this.capacities.min[node] : 0;
  }

  /** How far the node's price must fall before it may hold just `load` partners. */
  private costOfHolding(node: number, load: number): number {
    if (load >= this.neededLoad(node)) return 0;
    return this.prices[node] + (load >= this.capacities.min[node] ? 0 : MINIMUM_BONUS);
  }

  /** How far its price must rise before it may take one more. */
  private costOfTaking(node: number): number {
    const load = this.loads[node];
    if (load >= this.capacities.max[node]) return Infinity;
    return load < this.capacities.min[node] ? 0 : Math.max(0, -this.prices[node]);
  }

  /**
   * Gives a node one more partner, or lowers its price until it needs none. Dijkstra's search leaves the source's side by
   * unused arcs and returns by used ones, and ends at a node that can take a partner, or on this side spare one.
   */
  private augment(source: number): void {
    const { prices, loads, distances, arcsIn, reached, settled, heap, scoreWeight } = this;
    const { starts, heads, scores } = this.graph;
    const { lefts } = this.capacities;
    const isLeft = source < lefts;
    let [end, length] = [source, this.costOfHolding(source, loads[source])];
    let [reachedCount, settledCount, next] = [1, 1, 0];
    distances[(reached[0] = settled[0] = source)] = heap.size = 0;

    while (next < settledCount || heap.leastKey < length) {
      if (next === settledCount) {
        const [key, node] = [heap.leastKey, heap.pop()];
        if (key > distances[node]) continue;
        settled[settledCount++] = node;
      }
      const node = settled[next++];
      const distance = distances[node];
      if (distance >= length) break;
      const isOutward = node < lefts === isLeft;
      const sign = isOutward ? 1 : -1;
      const own = prices[node] - PAIR_BONUS;
      const last = isOutward ? starts[node + 1] : starts[node] + loads[node];
      for (let arc = isOutward ? starts[node] + loads[node] : starts[node]; arc < last; arc++) {
        const head = heads[arc];
        const further = distance + sign * (own + prices[head] - scoreWeight * scores[arc]);
        if (further >= length || further >= distances[head]) continue;
        if (distances[head] === Infinity) reached[reachedCount++] = head;
        distances[head] = further;
        arcsIn[head] = arc;
        const ending = further + (isOutward ? this.costOfTaking(head) : this.costOfHolding(head, loads[head] - 1));
        if (ending < length) [end, length] = [head, ending];
        // Ties are searched breadth first, so that the nearest end among many equal ones is found soon.
        if (further === distance) settled[settledCount++] = head;
        else heap.push(further, head);
      }
    }

    for (let at = 0; at < reachedCount; at++) {
      const node = reached[at];
      if (distances[node] < length) prices[node] += (node < lefts === isLeft ? -1 : 1) * (length - distances[node]);
      distances[node] = Infinity;
    }
    this.flipPath(source, end);
  }

  private flipPath(source: number, end: number): void {
    const { graph, loads } = this;
    const path = [end];
    for (let node = end; node !== source;) path.push((node = graph.heads[graph.reverses[this.arcsIn[node]]]));
    // A flip moves arcs about, so each is looked up anew, among the fewer arcs of its left node.
    for (let at = 1; at < path.length; at++) {
      const [left, right] = [Math.min(path[at - 1], path[at]), Math.max(path[at - 1], path[at])];
      const arc = graph.arcBetween(left, right);
      if (arc < graph.starts[left] + loads[left]) this.release(left, arc);
      else this.use(left, arc);
    }
  }

  private use(node: number, arc: number): void {
    const { graph, loads } = this;
    const head = graph.heads[arc];
    graph.swap(graph.reverses[arc], graph.starts[head] + loads[head]++);
    graph.swap(arc, graph.starts[node] + loads[node]++);
  }

  private release(node: number, arc: number): void {
    const { graph, loads } = this;
    const head = graph.heads[arc];
    graph.swap(graph.reverses[arc], graph.starts[head] + --loads[head]);
    graph.swap(arc, graph.starts[node] + --loads[node]);
  }
}
