/** From a vertex of one child of a blossom to a vertex of the next. */
export type Link = readonly [from: number, to: number];

/**
 * A matching, with its nested odd cycles. Vertices are the blossoms 0 to n - 1. A larger blossom's first child holds its
 * base, the one vertex that is not matched within it, and its odd links are matched.
 */
export class Blossoms {
  /** Each vertex's partner, or -1. */
  readonly mates: Int32Array;
  readonly bases: Int32Array;
  private readonly parents: Int32Array;
  private readonly sizes: Int32Array;
  private readonly cycles: { children: number[]; links: Link[] }[] = [];
  private readonly unused: number[];
  /** An outermost blossom is named by a vertex, its heir. It shares that with its largest child, which so needs no renaming. */
  private readonly heirs: Int32Array;
  private readonly heirOfVertex: Int32Array;
  private readonly topOfHeir: Int32Array;

  constructor(private readonly vertices: number) {
    const identity = (): Int32Array => Int32Array.from({ length: 2 * vertices }, (_, at) => at);
    [this.bases, this.heirs, this.heirOfVertex, this.topOfHeir] = [identity(), identity(), identity(), identity()];
    this.mates = new Int32Array(vertices).fill(-1);
    this.parents = new Int32Array(2 * vertices).fill(-1);
    this.sizes = new Int32Array(2 * vertices).fill(1);
    this.unused = Array.from({ length: vertices }, (_, at) => 2 * vertices - 1 - at);
  }

  /** The outermost blossom that holds a vertex. */
  topOf(vertex: number): number {
    return this.topOfHeir[this.heirOfVertex[vertex]];
  }

  verticesOf(blossom: number): number[] {
    const vertices: number[] = [];
    for (const stack = [blossom]; stack.length > 0;) {
      const next = stack.pop()!;
      if (next < this.vertices) vertices.push(next);
      else for (const child of this.cycles[next - this.vertices].children) stack.push(child);
    }
    return vertices;
  }

  form(children: number[], links: Link[]): number {
    const { sizes, heirs } = this;
    const blossom = this.unused.pop()!;
    this.cycles[blossom - this.vertices] = { children, links };
    this.bases[blossom] = this.bases[children[0]];
    sizes[blossom] = children.reduce((size, child) => size + sizes[child], 0);
    heirs[blossom] = heirs[children.reduce((largest, child) => (sizes[child] > sizes[largest] ? child : largest))];
    this.topOfHeir[heirs[blossom]] = blossom;
    for (const child of children) {
      this.parents[child] = blossom;
      if (heirs[child] !== heirs[blossom]) this.rename(child, heirs[blossom]);
    }
    return blossom;
  }

  dissolve(blossom: number): { children: number[]; links: Link[] } {
    const cycle = this.cycles[blossom - this.vertices];
    for (const child of cycle.children) {
      this.parents[child] = -1;
      this.topOfHeir[this.heirs[child]] = child;
      if (this.heirs[child] !== this.heirs[blossom]) this.rename(child, this.heirs[child]);
    }
    this.unused.push(blossom);
    return cycle;
  }

  /** Matches a vertex with `mate`, or with nobody, and the rest of its outermost blossom within itself. */
  rematch(vertex: number, mate: number): void {
    // A stack, since blossoms can nest deeper than calls can.
    for (const stack = [[this.topOf(vertex), vertex]]; stack.length > 0;) {
      const [blossom, base] = stack.pop()!;
      for (let child = base; child !== blossom; child = this.parents[child])
        this.rotate(this.parents[child], child, base, stack);
    }
    this.mates[vertex] = mate;
  }

  /** Makes `child` the first, by flipping the even path to it. The children on that path get new bases too. */
  private rotate(blossom: number, child: number, base: number, toRebase: number[][]): void {
    const { children, links } = this.cycles[blossom - this.vertices];
    const index = children.indexOf(child);
    const [first, end] = index % 2 === 1 ? [index + 1, children.length] : [0, index];
    for (let at = first; at < end; at += 2) {
      const [from, to] = links[at];
      [this.mates[from], this.mates[to]] = [to, from];
      toRebase.push([children[at], from], [children[(at + 1) % children.length], to]);
    }
    const rotated = <Item>(items: Item[]): Item[] => items.slice(index).concat(items.slice(0, index));
    this.cycles[blossom - this.vertices] = { children: rotated(children), links: rotated(links) };
    this.bases[blossom] = base;
  }

  private rename(blossom: number, heir: number): void {
    for (const vertex of this.verticesOf(blossom)) this.heirOfVertex[vertex] = heir;
  }
}
