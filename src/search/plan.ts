import { RINGS } from '../lists/order.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import type { Side } from '../core/node-table.js';
import { possibleScores } from '../scoring/possible-scores.js';
import { type Cost, costOf } from './cost.js';
import { KEPT_TILE_BYTES } from './exact/every-tile.js';
import { BATCH_BYTES } from './list-finder.js';
import type { LshChoice, LshRequest } from './lsh/choose-tables.js';
import { vectorEstimate } from './vectors/estimate.js';
import type { VectorChoice } from './vectors/sketched-view.js';

/** With `search: auto`, a group of up to this many pairs is always searched exactly. */
const MOST_EXACT_PAIRS = 250e9;
const LSH_BUCKET_ROWS = 2048;
const [FEWEST_TABLES, MOST_TABLES] = [2, 128];
const [LEAST_CHUNK, EXACT_CHUNK, LSH_CHUNK_ENTRIES] = [256, 4096, 7e6];
const CHUNK_SECONDS = 20;
const THREAD_BYTES = 40 * 2 ** 20;
/** A partner's record for tiles, and that for scoring, in each thread. */
const [PACKED_BYTES, RECORD_BYTES] = [150, 64];

export interface SearchPlan {
  method: 'exact' | 'lsh';
  /** Measured on a sample, with half the width of its 95% interval. For exact search, 1 and 0. */
  recall: number;
  margin: number;
  tables: number;
  /** Why the search is exact, where LSH was called for. */
  reason?: string;
  /** Owners in a chunk. LSH needs many, since each chunk lays out every tile again. */
  chunkSize: number;
  /** Expected, on one thread. */
  seconds: number;
  bytes: number;
}

export interface SideSize {
  /** Twins count once. */
  ownerLeaders: number;
  partnerLeaders: number;
}

export function callsForLsh({ model, nodes }: Snapshot): boolean {
  const pairs = nodes.left.liveCount * (model.bipartite ? nodes.right : nodes.left).liveCount;
  return model.search === 'lsh' || (model.search === 'auto' && pairs > MOST_EXACT_PAIRS);
}

/** The time and memory that one side's lists will take, by either method. */
export class SidePlanner {
  private readonly owners: Int32Array;
  private readonly scanNs: number;
  private readonly tableNs: number;
  private readonly cost: Cost;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly side: Side,
    private readonly size: SideSize,
    private readonly depth: number,
  ) {
    this.owners = snapshot.nodes[side].liveRows();
    this.cost = costOf(snapshot.view(side), this.owners, depth);
    const { pairNs, scannedShare, tableNs } = this.cost;
    this.scanNs = size.partnerLeaders * pairNs * scannedShare;
    this.tableNs = LSH_BUCKET_ROWS * pairNs + tableNs;
  }

  /** Undefined where even a few tables would cost more than exact search. */
  lshRequest(): LshRequest | undefined {
    const { topK, recall, fields } = this.snapshot.model;
    const mostTables = Math.min(MOST_TABLES, this.scanNs / this.tableNs);
    if (mostTables < FEWEST_TABLES || fields.length === 0 || this.owners.length < LSH_BUCKET_ROWS) return undefined;
    return { owners: this.owners, topK, recall, bucketRows: LSH_BUCKET_ROWS, mostTables };
  }

  plan(threads: number, lsh?: LshChoice, bases: readonly VectorChoice[] = []): SearchPlan {
    const { depth, size, cost } = this;
    const count = this.owners.length;
    const tables = lsh?.tables.length ?? 0;
    const countedSeconds =
      (size.ownerLeaders * (lsh ? tables * this.tableNs : this.scanNs) + count * cost.listNs) / 1e9;
    // What vectors cost depends on the kernel at hand. So it corrects the estimate, but not the chunks, which workers share.
    const scanned = lsh ? tables * LSH_BUCKET_ROWS : size.partnerLeaders * cost.scannedShare;
    const vectors = vectorEstimate(bases, { ...size, scanned, depth });
    const replacedNs = bases.length > 0 ? size.ownerLeaders * scanned * cost.vectorNs : 0;

    const quickChunk = Math.min(count / (4 * threads), (count * CHUNK_SECONDS) / countedSeconds || 0);
    const lshChunks = threads * Math.ceil(lshChunkCount(count, depth, countedSeconds) / threads);
    const chunkSize = Math.ceil(lsh ? count / lshChunks : Math.max(LEAST_CHUNK, Math.min(EXACT_CHUNK, quickChunk)));
    const layoutNs = lshChunks * tables * size.partnerLeaders * cost.layoutNs;
    const seconds = countedSeconds + (layoutNs + vectors.ns - replacedNs) / 1e9;

    // Only huge ties are read off rings: those of twins, and those of a model whose scores come in a few steps.
    const { nodes } = this.snapshot;
    const partners = nodes[this.snapshot.partnerSide(this.side)].liveCount;
    const hasSteps = possibleScores(this.snapshot.view(this.side)) !== undefined;
    const ringBytes = 4 * RINGS * (hasSteps ? partners : partners - size.partnerLeaders);
    // A thread holds its tiles, its queries and a chunk; another chunk for each waits to be written.
    const threadBytes =
      THREAD_BYTES +
      Math.min(KEPT_TILE_BYTES, (200 + vectors.rowBytes) * size.partnerLeaders) +
      PACKED_BYTES * size.partnerLeaders +
      RECORD_BYTES * partners +
      ringBytes +
      Math.min(BATCH_BYTES, chunkSize * (12 * depth + 700 + 2 * vectors.rowBytes)) +
      2 * 8 * chunkSize * depth;
    const sharedBytes = this.snapshot.byteLength + vectors.sharedBytes + tables * 2 * (size.partnerLeaders + count);
    const bytes = sharedBytes + threads * threadBytes;
    return {
      method: lsh ? 'lsh' : 'exact',
      recall: lsh?.recall ?? 1,
      margin: lsh?.margin ?? 0,
      tables,
      chunkSize,
      seconds,
      bytes,
    };
  }
}

/** Each chunk lays out every tile again, so chunks are as large as their memory allows, unless that makes them slow. */
function lshChunkCount(owners: number, depth: number, seconds: number): number {
  const bySize = (leastDepth: number): number => (owners * Math.max(depth, leastDepth)) / LSH_CHUNK_ENTRIES;
  return Math.max(bySize(30), Math.min(bySize(100), seconds / CHUNK_SECONDS));
}

/** The sides' plans as one. Its recall is that of the worse side. */
export function joinPlans(plans: readonly SearchPlan[]): SearchPlan {
  const [worst] = plans.toSorted((a, b) => a.recall - b.recall || b.tables - a.tables);
  const chunkSizes = plans.filter(({ method }) => method === worst.method).map(({ chunkSize }) => chunkSize);
  return {
    ...worst,
    chunkSize: Math.max(...chunkSizes),
    seconds: plans.reduce((sum, { seconds }) => sum + seconds, 0),
    bytes: Math.max(...plans.map(({ bytes }) => bytes)),
  };
}
