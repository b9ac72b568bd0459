import type { SideSearcher } from '../side-searcher.js';
import { RecallSample } from './recall-sample.js';
import { inIdOrder } from '../sort-rows.js';
import { type LshTable, type LshTables, TableMaker } from './tables.js';

const SAMPLE_LISTS = 800;
const TEACHING_PAIRS = 5000;

export interface LshRequest {
  owners: Int32Array;
  topK: number;
  recall: number;
  bucketRows: number;
  /** With more tables than this, exact search is cheaper. */
  mostTables: number;
}

export interface LshChoice extends LshTables {
  /** Measured on lists that had no say in the number of tables. */
  recall: number;
  margin: number;
}

/** Adds tables until they reach the recall asked for. Gives undefined if too many would be needed. */
export function chooseTables(searcher: SideSearcher, request: LshRequest): LshChoice | undefined {
  const { owners, topK, recall, bucketRows, mostTables } = request;
  const { input } = searcher;
  const shuffled = inIdOrder(owners, input.view.ownerHashes);
  const size = Math.min(SAMPLE_LISTS, Math.floor(owners.length / 3));
  // One sample shapes each table, one decides when there are enough, and one that has no say is searched for the report.
  const sampleOwners = (number: number): Int32Array => shuffled.slice(number * size, (number + 1) * size);
  const [teacher, guide] = [0, 1].map((number) => new RecallSample(input, searcher.lists(sampleOwners(number)), topK));

  const maker = new TableMaker(input, bucketRows);
  const tables: LshTable[] = [];
  for (let reached = { recall: 0, margin: 0 }; reached.recall - reached.margin < recall; reached = guide.estimate()) {
    if (tables.length + 1 > mostTables * (1 - guide.shortShare)) return undefined;
    const table = maker.make(tables.length, teacher.misses(TEACHING_PAIRS));
    tables.push(table);
    teacher.addTable(table);
    guide.addTable(table);
  }

  const lsh = { tables, bucketRows, topK };
  const witness = new RecallSample(input, searcher.lists(sampleOwners(2)), topK);
  witness.compareWith(searcher.lists(sampleOwners(2), lsh));
  return { ...lsh, ...witness.estimate() };
}
