import { type Kernel, LAYOUT, Region } from './kernel.js';
import { type LevelScale, levelOf, Program } from './program.js';

const CUT = LAYOUT.QUERY_CUT / 4;
const COUNT = LAYOUT.QUERY_COUNT / 4;
const TARGET = LAYOUT.QUERY_TARGET / 4;
const CANDIDATES = LAYOUT.QUERY_CANDIDATES / 4;
/** No level reaches this. */
const CLOSED = 256;
const NO_PARTNERS: LevelScale = { gain: 0, offset: 0, zoom: 0 };

/** A batch of queries in the kernel's memory: first written, then loaded, then scanned and read. */
export class Queries {
  readonly scales: LevelScale[] = [];
  private readonly program = new Program();
  private starts: number[] = [];
  private candidateWords = 0;
  private longest = 0;
  private base = 0;
  private ranking = 0;
  private readonly region: Region;

  constructor(private readonly kernel: Kernel) {
    this.region = new Region(kernel);
  }

  get byteCount(): number {
    return 4 * (this.program.length + this.candidateWords);
  }

  clear(): void {
    this.starts = [];
    this.program.links.clear();
    this.scales.length = this.program.length = this.candidateWords = this.longest = 0;
  }

  /** With a `target`, it keeps about that many of the best candidates. With 0 it keeps all, until they are drained. */
  add(target: number, leastScore: number, writeSteps: (program: Program) => LevelScale | undefined): void {
    const { program } = this;
    const start = program.length;
    for (let word = 0; word < LAYOUT.QUERY_PROGRAM / 4; word++) program.push(0);
    const scale = writeSteps(program);
    program.endQuery();
    program.words[start + CUT] = scale ? levelOf(scale, leastScore) : CLOSED;
    program.words[start + TARGET] = target;
    // Drained queries take turns at the ranking's memory.
    program.words[start + CANDIDATES] = target > 0 ? this.candidateWords : -1;
    const room = target > 0 ? this.kernel.exports.roomFor(target) : 0;
    this.candidateWords += room;
    this.longest = Math.max(this.longest, room);
    this.starts.push(start);
    this.scales.push(scale ?? NO_PARTNERS);
  }

  load(): void {
    const { program } = this;
    const rankingWords = Math.max(this.longest, LAYOUT.MAX_ROWS + 1);
    this.base = this.region.take(this.byteCount + 4 * rankingWords) >>> 2;
    this.ranking = this.base + program.length + this.candidateWords;
    for (const start of this.starts) {
      const place = program.words[start + CANDIDATES];
      program.words[start + CANDIDATES] = 4 * (place < 0 ? this.ranking : this.base + program.length + place);
    }
    this.kernel.words.set(program.words.subarray(0, program.length), this.base);
  }

  scan(query: number, tile: number): void {
    this.kernel.exports.scan(4 * (this.base + this.starts[query]), tile);
  }

  scanAll(queries: Int32Array, tile: number): void {
    const { base, starts } = this;
    const { scan } = this.kernel.exports;
    for (let i = 0; i < queries.length; i++) scan(4 * (base + starts[queries[i]]), tile);
  }

  /** Whether the candidates hold every row that reaches this level. */
  isComplete(query: number, level: number): boolean {
    return this.scales[query] === NO_PARTNERS || level >= this.cutOf(query);
  }

  private cutOf(query: number): number {
    return this.kernel.words[this.base + this.starts[query] + CUT];
  }

  raiseCut(query: number, leastScore: number): void {
    const cut = Math.max(this.cutOf(query), levelOf(this.scales[query], leastScore));
    this.kernel.words[this.base + this.starts[query] + CUT] = cut;
  }

  /** Words of `row << 8 | level`, best level first. Good until the next call. */
  ranked(query: number): Int32Array {
    const count = this.kernel.exports.rank(4 * (this.base + this.starts[query]), 4 * this.ranking);
    return this.kernel.words.subarray(this.ranking, this.ranking + count);
  }

  /** Scans a tile for a query with no target, and returns the rows found, if any. Good until the next call. */
  drain(query: number, tile: number): Int32Array | undefined {
    this.scan(query, tile);
    const { words } = this.kernel;
    const counter = this.base + this.starts[query] + COUNT;
    const end = this.ranking + words[counter];
    if (end === this.ranking) return undefined;
    words[counter] = 0;
    for (let at = this.ranking; at < end; at++) words[at] >>>= 8;
    return words.subarray(this.ranking, end);
  }
}
