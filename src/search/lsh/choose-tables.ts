import { SideSearcher } from '../side-searcher.js';
import type { SideWork } from '../list-finder.js';
import { RecallSample } from './recall-sample.js';
import { inIdOrder } from '../sort-rows.js';
import { type LshTable, type LshTables, TableMaker } from './tables.js';

const SAMPLE_LISTS = 1000;

export interface LshRequest {
  owners: Int32Array;
  topK: number;
  recall: number;
  tileRows: number;
  /** With more tables than this, exact search is cheaper. */
  mostTables: number;
}

export interface LshChoice extends LshTables {
  /** Measured on lists that had no say in the number of tables. */
  recall: number;
  margin: number;
}

/** Adds tables until they reach the recall asked for. Gives undefined if too many would be needed. */
export function chooseTables(
  work: SideWork,
  { owners, topK, recall, tileRows, mostTables }: LshRequest,
): LshChoice | undefined {
  const shuffled = inIdOrder(owners, work.view.ownerHashes);
  const size = Math.min(SAMPLE_LISTS, owners.length >> 1);
  const searcher = new SideSearcher({ ...work, depth: topK });
  const [guide, witness] = [0, size].map(
    (from) => new RecallSample(work, searcher.lists(shuffled.slice(from, from + size)), topK),
  );

  const maker = new TableMaker(work, tileRows);
  const tables: LshTable[] = [];
  while (tables.length + 1 <= mostTables * (1 - guide.shortShare)) {
    const { order, tileOf, partnerTileOf } = maker.make(tables.length);
    tables.push({ order, tileOf });
    guide.add(tileOf, partnerTileOf);
    witness.add(tileOf, partnerTileOf);
    const reached = guide.estimate();
    if (reached.recall - reached.margin >= recall) return { tables, tileRows, topK, ...witness.estimate() };
  }
  return undefined;
}
