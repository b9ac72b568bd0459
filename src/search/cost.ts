// What a search will cost, from counts alone. It must not look at a clock: workers have to agree on the method.
// The figures are nanoseconds on one core of a 2021 server; only their ratios decide anything.
import type { Bound } from '../comparators/comparator.js';
import { Scorer } from '../scoring/scorer.js';
import { mix } from '../core/hash.js';
import type { SideView } from '../snapshot/side-view.js';
import { holdersOf } from './bounds/item-index.js';
import { termsOf } from './bounds/terms.js';

const NS = {
  pair: 0.05,
  equalPair: 0.018,
  axisPair: 0.035,
  listPair: 0.06,
  itemPair: 0.012,
  textPair: 0.1,
  posting: 0.7,
  coordinatePair: 0.03,
  /** For each entry of a list: collecting, scoring, sorting and writing. */
  entry: 110,
  entryField: 10,
  /** For each owner and table, beyond the scan: hashing, sorting, meeting candidates again. */
  table: 1800,
  /** For each partner, table and chunk: laying out its tile. */
  layout: 250,
};

const SAMPLE_ROWS = 256;

export interface Cost {
  /** For one owner's scan of one partner, where no rule spares it. */
  pairNs: number;
  /** The part of that for vectors, where nothing prunes them. */
  vectorNs: number;
  /** The share of pairs that the rules leave to scan. */
  scannedShare: number;
  listNs: number;
  tableNs: number;
  layoutNs: number;
}

/** The same nodes in any row order. */
function sampleOf(rows: Int32Array, idHashes: Int32Array): Int32Array {
  const limit = (SAMPLE_ROWS / rows.length) * 2 ** 32;
  const sample: number[] = [];
  // A typed array's own filter is many times slower, and every repair comes here.
  for (let i = 0; i < rows.length; i++) if (mix(idHashes[2 * rows[i]]) >>> 0 < limit) sample.push(rows[i]);
  return Int32Array.from(sample);
}

function pairNsOf(bound: Bound, owners: Int32Array, partners: Int32Array): number {
  if (bound.kind === 'equal') return NS.equalPair;
  if (bound.kind === 'near') return NS.axisPair * bound.axes.length;
  if (bound.kind === 'atLeast') return NS.axisPair;
  if (bound.kind === 'own') return 0;
  if (bound.kind === 'dense') return NS.textPair + NS.coordinatePair * bound.mine.width;
  const [mine, theirs] = [holdersOf(bound.mine, owners), holdersOf(bound.theirs, partners)];
  // A list's common item is added as a plane, at a fixed cost; any other item costs by its postings.
  const mostPostings = bound.kind === 'overlap' ? Math.ceil((partners.length * NS.itemPair) / NS.posting) : Infinity;
  const postings = mine.reduce((sum, count, item) => sum + count * Math.min(mostPostings, theirs[item]), 0);
  const fixed = bound.kind === 'overlap' ? NS.listPair : NS.textPair;
  return fixed + (NS.posting * postings) / Math.max(1, owners.length * partners.length);
}

export function costOf(view: SideView, allOwners: Int32Array, depth: number): Cost {
  const owners = sampleOf(allOwners, view.ownerHashes);
  const partners = sampleOf(view.livePartners, view.partnerHashes);
  const terms = termsOf(view).map(({ bound }) => ({ kind: bound.kind, ns: pairNsOf(bound, owners, partners) }));
  const pairNs = terms.reduce((sum, { ns }) => sum + ns, NS.pair);
  const vectorNs = terms.reduce((sum, { kind, ns }) => (kind === 'dense' ? sum + ns : sum), 0);

  let eligible = 0;
  if (view.checks.length > 0) {
    const rulesAlone = new Scorer({ ...view, fields: [], prices: undefined });
    for (const owner of owners) rulesAlone.scoreAll(owner, partners, (_rows, _scores, count) => (eligible += count));
  }
  // Masks drop partners by the block, and so fewer than the rules do.
  const scannedShare =
    view.checks.length === 0 ? 1 : Math.min(1, (2 * eligible) / Math.max(1, owners.length * partners.length));
  const listNs = (Math.min(depth, view.livePartners.length) + 16) * (NS.entry + NS.entryField * view.fields.length);
  return { pairNs, vectorNs, scannedShare, listNs, tableNs: NS.table, layoutNs: NS.layout };
}
