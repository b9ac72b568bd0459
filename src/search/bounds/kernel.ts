import { readFileSync } from 'node:fs';
import { builtFile } from '../../core/built-file.js';
import type { VectorConstant, VectorExports } from '../vectors/kernel-types.js';
import { relaxedImports } from '../vectors/relaxed-kernel.js';

/** The constants of kernel/layout.ts and kernel/batch.ts. */
type ConstantName =
  | VectorConstant
  | 'MAX_ROWS'
  | 'BLOCK_ROWS'
  | 'SCRATCH_END'
  | `BATCH_${'ROWS' | 'SUMS' | 'SCORES' | 'DOUBTS' | 'END'}`
  | `LIST_${'ROWS' | 'SCORES'}`
  | `QUERY_${'CUT' | 'COUNT' | 'TARGET' | 'CANDIDATES' | 'PROGRAM'}`
  | `TILE_${'ROWS' | 'PRESENT' | 'MEMBERS' | 'RUNS'}`
  | `STEP_${'END' | 'RANGE' | 'SHARES' | 'EQUAL' | 'NEAR' | 'NEAR_AXES' | 'TALLY' | 'OVERLAP' | 'PRUNE' | 'QUOTIENT'}`
  | `STEP_${'SPARSE' | 'DENSE' | 'FLOORS' | 'AT_LEAST' | 'SAVE_LEVELS' | 'BLANKS' | 'ANY'}`;

interface Memory {
  readonly buffer: ArrayBuffer;
  grow(pages: number): number;
}

/** The functions of kernel/scores.ts, shortlist.ts and order.ts, which name their parameters. */
type ScoringExports = Record<
  | `add${'Agreements' | 'Closeness' | 'Merit' | 'Nearness' | 'Overlap'}`
  | 'fetchRecords'
  | 'roundSums'
  | `${'begin' | 'end'}Shortlist`
  | `${'next' | 'admit'}Batch`
  | 'neededLevel'
  | 'shortlistedNodes'
  | 'orderList',
  (...numbers: number[]) => number
>;

interface KernelExports extends ScoringExports, VectorExports {
  scan: (query: number, tile: number) => void;
  rank: (query: number, into: number) => number;
  prunedScans: () => number;
  prepare: () => void;
  roomFor: (target: number) => number;
  unpack: (plan: number, records: number, count: number, tile: number, headerBytes: number) => void;
  setSampled: (share: number) => void;
  expectRepeats: (bits: number) => void;
}

// Node's own types leave WebAssembly to the browser's, which a server has no other use for.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Memory: new (size: { initial: number }) => Memory;
  Instance: new (module: object, imports: object) => { exports: KernelExports & Record<string, { value?: number }> };
};

const PAGE_BYTES = 65536;
const CACHE_LINE_BYTES = 64;

const module = new WebAssembly.Module(readFileSync(builtFile('kernel.wasm')));

const instanceOn = (memory: Memory, isRelaxed = false): KernelExports & Record<string, { value?: number }> =>
  new WebAssembly.Instance(module, { env: { memory }, relaxed: relaxedImports(memory, isRelaxed) }).exports;

export const LAYOUT = Object.fromEntries(
  Object.entries(instanceOn(new WebAssembly.Memory({ initial: 1 }))).map(([name, entry]) => [name, entry.value]),
) as Readonly<Record<ConstantName, number>>;

/**
 * An instance of the kernel, with a memory of its own. Threads share the snapshot, and each lays out from it the tiles
 * that it scans: so a thread can be ended at any moment, and a group is not bound by WebAssembly's 4 GiB.
 */
export class Kernel {
  readonly exports: KernelExports;
  /** Views of the memory. `allocate` replaces them. */
  bytes!: Uint8Array;
  halfWords!: Uint16Array;
  words!: Int32Array;
  doubles!: Float64Array;
  private readonly memory: Memory;
  private used = 0;

  /**
   * Be generous, since pages cost nothing until they are touched. Growing detaches a buffer, and from then on V8 checks
   * every access to any typed array of the thread for that.
   */
  constructor(expectedBytes: number, { isRelaxed = false } = {}) {
    this.memory = new WebAssembly.Memory({ initial: Math.ceil((LAYOUT.SCRATCH_END + expectedBytes) / PAGE_BYTES) });
    this.exports = instanceOn(this.memory, isRelaxed);
    this.makeViews();
    this.allocate(LAYOUT.SCRATCH_END);
    this.exports.prepare();
  }

  /** Zeroed memory, which is never given back. */
  allocate(byteCount: number): number {
    const address = this.used;
    this.used += Math.ceil(byteCount / CACHE_LINE_BYTES) * CACHE_LINE_BYTES;
    const { memory } = this;
    const lacking = this.used - memory.buffer.byteLength;
    if (lacking > 0) {
      // Each growth makes V8 collect garbage, so grow in large steps.
      memory.grow(Math.ceil((lacking + Math.min(4 * this.used, 2 ** 26)) / PAGE_BYTES));
      this.makeViews();
    }
    return address;
  }

  private makeViews(): void {
    const { buffer } = this.memory;
    this.bytes = new Uint8Array(buffer);
    this.halfWords = new Uint16Array(buffer);
    this.words = new Int32Array(buffer);
    this.doubles = new Float64Array(buffer);
  }
}

/** Memory that is used again and again, and moves when it must grow. */
export class Region {
  private address = 0;
  private byteCount = 0;

  constructor(private readonly kernel: Kernel) {}

  /** What it held before is lost. */
  take(byteCount: number): number {
    if (byteCount > this.byteCount) {
      this.byteCount = Math.ceil(1.25 * byteCount);
      this.address = this.kernel.allocate(this.byteCount);
    }
    return this.address;
  }
}
