import type { ListChunk } from '../lists/chunk.js';
import type { Side } from '../core/node-table.js';
import type { SideInput } from './list-finder.js';
import { chooseTables, type LshChoice, type LshRequest } from './lsh/choose-tables.js';
import type { LshTables } from './lsh/tables.js';
import { SideSearcher } from './side-searcher.js';

export type SearchInput = Partial<Record<Side, SideInput>>;

export interface ListsTask {
  side: Side;
  owners: Int32Array;
  lsh?: LshTables;
}

export interface TablesTask {
  side: Side;
  request: LshRequest;
}

/** Does a search's tasks, on this thread or on others. */
export interface Runner {
  lists(task: ListsTask, signal?: AbortSignal): Promise<ListChunk>;
  tables(task: TablesTask, signal?: AbortSignal): Promise<LshChoice | undefined>;
}

/** The tasks themselves, wherever they run. */
export class Tasks {
  private readonly searchers: Partial<Record<Side, SideSearcher>> = {};

  constructor(private readonly input: SearchInput) {}

  lists({ side, owners, lsh }: ListsTask): ListChunk {
    return this.searcherOf(side).lists(owners, lsh);
  }

  tables({ side, request }: TablesTask): LshChoice | undefined {
    return chooseTables(this.searcherOf(side), request);
  }

  private searcherOf(side: Side): SideSearcher {
    return (this.searchers[side] ??= new SideSearcher(this.input[side]!));
  }
}
