// Edmonds' maximum weight matching, growing one alternating tree at a time. While a tree grows, time passes: the prices of
// its outer vertices fall, and those of its inner ones rise, until an edge is worth its prices, or a price is 0.
import type { Steps } from '../../core/long-work/steps.js';
import { Edges, type Graph } from '../graph.js';
import { MinHeap } from '../min-heap.js';
import { PAIR_BONUS } from '../transport.js';
import { Blossoms, type Link } from './blossoms.js';

/** A label is also the rate at which a vertex's price moves. A blossom's moves twice as fast the other way. */
const [OUTER, UNREACHED, INNER] = [-1, 0, 1];

export class Matching {
  readonly blossoms: Blossoms;
  /** Of vertices and blossoms: the price is `offset + rate × time`. In half millionths, so that all stay whole. */
  private readonly offsets: Float64Array;
  private readonly rates: Int8Array;
  private readonly labels: Int8Array;
  /** The edge by which an inner blossom was reached. */
  private readonly entries: Link[] = [];
  /** Arcs that become tight, and `~blossom` for one whose price runs out. */
  private readonly events = new MinHeap();
  private touched: number[] = [];
  private time = 0;
  /** The outer vertex whose price reaches 0 first. */
  private cheapest = { vertex: -1, time: Infinity };

  constructor(
    private readonly graph: Graph,
    private readonly scoreWeight: 0 | 1,
  ) {
    const vertices = graph.starts.length - 1;
    this.blossoms = new Blossoms(vertices);
    this.offsets = new Float64Array(2 * vertices);
    [this.rates, this.labels] = [new Int8Array(2 * vertices), new Int8Array(2 * vertices)];
    graph.heads.forEach(
      (head, arc) => (this.offsets[head] = Math.max(this.offsets[head], this.worthOf(graph.scores[arc]) / 2)),
    );
  }

  *solve(): Steps {
    const { mates } = this.blossoms;
    for (let root = 0; root < mates.length; root++)
      if (mates[root] < 0 && this.offsets[root] > 0) yield* this.growTree(root);
  }

  pairs(): Edges {
    const { graph } = this;
    const pairs = new Edges();
    this.blossoms.mates.forEach((mate, vertex) => {
      if (vertex < mate) pairs.add(vertex, mate, graph.scores[graph.arcBetween(vertex, mate)]);
    });
    return pairs;
  }

  priceOf(item: number): number {
    return this.offsets[item] + this.rates[item] * this.time;
  }

  /** How much less than its prices an edge between two outermost blossoms is worth. */
  slackOf(a: number, b: number, score: number): number {
    return this.priceOf(a) + this.priceOf(b) - this.worthOf(score);
  }

  private worthOf(score: number): number {
    return 2 * (PAIR_BONUS + this.scoreWeight * score);
  }

  private *growTree(root: number): Steps {
    const { blossoms, events, labels, graph } = this;
    this.cheapest = { vertex: -1, time: Infinity };
    this.label(blossoms.topOf(root), OUTER);
    for (;;) {
      yield;
      if (events.leastKey >= this.cheapest.time) {
        this.time = this.cheapest.time;
        this.flipPath(this.cheapest.vertex, -1);
        break;
      }
      this.time = Math.floor(events.leastKey);
      const event = events.pop();
      if (event < 0) {
        if (labels[~event] === INNER && this.priceOf(~event) === 0) this.expand(~event);
        continue;
      }
      const [from, to] = [graph.heads[graph.reverses[event]], graph.heads[event]];
      const reached = blossoms.topOf(to);
      const isStale =
        reached === blossoms.topOf(from) ||
        labels[reached] === INNER ||
        this.slackOf(from, to, graph.scores[event]) > 0;
      if (isStale) continue;
      const mate = blossoms.mates[blossoms.bases[reached]];
      if (labels[reached] === OUTER) this.shrink(from, to);
      else if (mate >= 0) {
        this.entries[reached] = [from, to];
        this.label(reached, INNER);
        this.label(blossoms.topOf(mate), OUTER);
      } else {
        this.flipPath(from, to);
        blossoms.rematch(to, from);
        break;
      }
    }
    for (const item of this.touched.splice(0)) this.setRate(item, (labels[item] = UNREACHED));
    this.touched = [];
    this.time = events.size = 0;
  }

  private setRate(item: number, rate: number): void {
    this.offsets[item] += (this.rates[item] - rate) * this.time;
    this.rates[item] = rate;
    this.touched.push(item);
  }

  /** Labels an outermost blossom. `moving` are its vertices that do not move at that rate yet. */
  private label(blossom: number, label: number, moving = this.blossoms.verticesOf(blossom)): void {
    this.labels[blossom] = label;
    this.touched.push(blossom);
    if (blossom >= this.blossoms.mates.length) {
      this.setRate(blossom, -2 * label);
      if (label === INNER) this.events.push(this.time + this.priceOf(blossom) / 2, ~blossom);
    }
    for (const vertex of moving) this.setRate(vertex, label);
    if (label !== INNER) for (const vertex of moving) this.scan(vertex);
  }

  /** Notes when each edge will be tight that joins this vertex, outer or unreached, to the tree. */
  private scan(vertex: number): void {
    const { rates, blossoms, time } = this;
    const { starts, heads, scores, reverses } = this.graph;
    const isOuter = rates[vertex] === OUTER;
    if (isOuter && time + this.priceOf(vertex) < this.cheapest.time)
      this.cheapest = { vertex, time: time + this.priceOf(vertex) };
    for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++) {
      const other = heads[arc];
      const closing = -rates[vertex] - rates[other];
      if (closing <= 0 || blossoms.topOf(other) === blossoms.topOf(vertex)) continue;
      // Of events at one time, those that end the search come first.
      const due = time + this.slackOf(vertex, other, scores[arc]) / closing + (blossoms.mates[other] < 0 ? 0 : 0.5);
      if (due < this.cheapest.time) this.events.push(due, isOuter ? arc : reverses[arc]);
    }
  }

  /** The edge by which a blossom of the tree hangs from its parent, or undefined for the root. */
  private entryOf(blossom: number): Link | undefined {
    if (this.labels[blossom] === INNER) return this.entries[blossom];
    const base = this.blossoms.bases[blossom];
    return this.blossoms.mates[base] < 0 ? undefined : [this.blossoms.mates[base], base];
  }

  /** Flips the path from an outer vertex to the root. */
  private flipPath(vertex: number, mate: number): void {
    const { blossoms } = this;
    for (let [outer, partner] = [vertex, mate]; ;) {
      const entry = this.entryOf(blossoms.topOf(outer));
      blossoms.rematch(outer, partner);
      if (!entry) return;
      [outer, partner] = this.entries[blossoms.topOf(entry[0])];
      blossoms.rematch(partner, outer);
    }
  }

  /** Makes a blossom of the odd cycle that an edge between two outer vertices closes. */
  private shrink(from: number, to: number): void {
    const { blossoms, labels } = this;
    const [down, up] = this.pathsToFork(blossoms.topOf(from), blossoms.topOf(to));
    const children = [...down.reverse(), ...up];
    const links: Link[] = [
      ...down.slice(1).map((child) => this.entryOf(child)!),
      [from, to],
      ...up.map((child): Link => [this.entryOf(child)![1], this.entryOf(child)![0]]),
    ];
    const inner = children.flatMap((child) => (labels[child] === INNER ? blossoms.verticesOf(child) : []));
    for (const child of children) {
      labels[child] = UNREACHED;
      if (child >= blossoms.mates.length) this.setRate(child, 0);
    }
    this.label(blossoms.form(children, links), OUTER, inner);
  }

  /** The first path ends with the blossom where the two meet, and the second just before it. Both climb in step. */
  private pathsToFork(first: number, second: number): [number[], number[]] {
    const paths = [[first], [second]];
    const seen = new Set([first, second]);
    for (let turn = 0; ; turn ^= 1) {
      const entry = this.entryOf(paths[turn].at(-1)!);
      if (!entry) continue;
      const parent = this.blossoms.topOf(entry[0]);
      paths[turn].push(parent);
      if (seen.has(parent))
        return [paths[0].slice(0, paths[0].indexOf(parent) + 1), paths[1].slice(0, paths[1].indexOf(parent))];
      seen.add(parent);
    }
  }

  /** Opens an inner blossom whose price has run out. The even path from its entry to its base stays in the tree. */
  private expand(blossom: number): void {
    const { blossoms } = this;
    let entry = this.entries[blossom];
    this.setRate(blossom, (this.labels[blossom] = UNREACHED));
    const { children, links } = blossoms.dissolve(blossom);
    const labels = children.map(() => UNREACHED);
    let at = children.indexOf(blossoms.topOf(entry[1]));
    for (const step = at % 2 === 1 ? 1 : -1; ;) {
      labels[at] = INNER;
      this.entries[children[at]] = entry;
      if (at === 0) break;
      labels[at + step] = OUTER;
      entry = step === 1 ? links[at + 1] : [links[at - 2][1], links[at - 2][0]];
      at = (at + 2 * step) % children.length;
    }
    children.forEach((child, index) => this.label(child, labels[index], labels[index] === INNER ? [] : undefined));
  }
}
