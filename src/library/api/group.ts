import type { Model } from '../../model/model.js';
import type { ReadOptions } from '../../core/read-options.js';
import type { Side } from '../../core/node-table.js';
import type {
  CallOptions,
  ModelOptions,
  Page,
  PageOptions,
  PairSource,
  Row,
  SideOption,
  Source,
  WithOption,
} from './input.js';
import type { AllowOptions, ExclusionFilter, ExclusionOptions, StoredExclusion } from './exclusions.js';
import type { ChangeOptions, ChangePage, Feed } from './feed.js';
import type { ExportOptions, FileOptions } from './files.js';
import type { FollowOptions, FollowReport } from './follows.js';
import type { Emptiness, ListSummary, Match, MatchList, PairExplanation, StoredList } from './lists.js';
import type { Cycle, CycleResult, GroupStatus, ImportReport, StoredNode, Verification } from './records.js';
import type { OpenAssignment } from '../stored/assignment/read.js';
import type {
  AssignmentFilter,
  AssignmentPage,
  AssignmentPageOptions,
  GroupAssignOptions,
  StoredAssignment,
} from './stored-assignment.js';
import type { GroupViews } from './views.js';
import type { ModelTrial, TrialOptions } from './trials.js';
import type { ListStream } from './runs.js';
import type { ColumnFacts } from './column-facts.js';
import type { ImportPreview } from './imports.js';
import type { InferredModel } from './inference.js';

export interface ImportOptions extends ModelOptions, ReadOptions, CallOptions {
  left?: Source;
  right?: Source;
  /** Makes the sides given equal to the tables: it also deletes the nodes, and the columns, that they lack. */
  replace?: boolean;
  /** Asked before `replace` deletes over half of a side. Without it, or on `false`, the import is refused. */
  confirm?: (loss: { side: Side; deleting: number; of: number }) => boolean | Promise<boolean>;
  /** Stores nothing, and gives the `changes` that the import would make. It needs no confirmation. */
  dryRun?: boolean;
  /** @internal Reads the tables, which must be given as bytes, on a thread and within the memory budget. */
  onThread?: boolean;
}

export interface CycleOptions extends CallOptions {
  /** Searches for every list again. */
  full?: boolean;
  /** Fits the model to today's nodes first. Implies `full`. */
  refit?: boolean;
  /** Fails the cycle if a value cannot be read as its kind. */
  strict?: boolean;
}

export interface ListOptions extends SideOption, CallOptions {
  /** At most this many matches. Default: the model's `topK`. */
  limit?: number;
  /** Adds each field's share to each match. */
  explain?: boolean;
}

export interface MatchesOptions extends ListOptions, WithOption {
  /** Passes over this many matches. Default 0. */
  offset?: number;
}

export interface SearchOptions extends ListOptions {
  /** A stored node's id. Its exclusions apply, and it is left out itself. */
  as?: string;
}

export type ListedByOptions = SideOption & PageOptions & WithOption & CallOptions;

export interface RemoveOptions extends SideOption, Pick<CallOptions, 'onNote'> {
  /** Has the next cycle remove every trace of the ids and their values, also of those that were deleted before. */
  erase?: boolean;
}

export interface SummaryOptions extends SideOption, CallOptions {
  /** @internal How many ids of unmatched and of unlisted nodes to give. */
  examples?: number;
}

export interface NodeFilter extends SideOption, PageOptions {
  createdAfter?: Date;
  /** Keeps nodes whose id and values hold every word of this text, in any order, case or accents. */
  find?: string;
}

/** @internal A model, and the group that holds it. */
export type StoredModel = Pick<GroupStatus, 'id' | 'model' | 'preset'>;

/**
 * The nodes that are matched together, and their lists. `create`, `import` and `setModel` make the group; until then every other
 * call rejects with a `NotFoundError`, as does one that names a node or cycle that is not there.
 */
export interface Group {
  readonly domain: string;
  readonly name: string;

  /** Makes the group, empty. If it is there already, nothing changes; with another model, that is an error. */
  create(model?: Model | string): Promise<{ created: boolean }>;
  /**
   * Adds or updates nodes, all or nothing. A table updates the columns that it has; records, as `nodes` gives them,
   * replace all. Without `model`, `preset` and `overrides` it leaves the model alone.
   */
  import(options: ImportOptions & { dryRun?: false }): Promise<ImportReport>;
  import(options: ImportOptions & { dryRun: true }): Promise<ImportPreview>;
  import(options: ImportOptions): Promise<ImportReport | ImportPreview>;
  /** Takes a model or the path of its file. The same model again is no change. */
  setModel(model: Model | string): Promise<{ created: boolean; modelChanged: boolean }>;
  /** What a model would do to a sample of the lists. It stores nothing. */
  tryModel(model: Model | string, options?: TrialOptions): Promise<ModelTrial>;
  /**
   * Brings back the model before the last. With `hasFit`, the next cycle scores as that model did; otherwise it fits the
   * model anew. A second rollback undoes the first.
   */
  rollback(): Promise<{ model: Model; hasFit: boolean }>;
  status(): Promise<GroupStatus>;
  /** Its model, fit, nodes, exclusions and assignment, as of one moment: the bytes of a file for `load`. */
  dump(): AsyncIterable<Uint8Array>;
  /** Deletes the group with its nodes and lists. */
  drop(): Promise<void>;

  /** Adds a node, or replaces its whole metadata: a row, or the JSON text of one. */
  putNode(id: string, metadata: Row | string, options?: SideOption): Promise<{ node: StoredNode; created: boolean }>;
  getNode(id: string, options?: SideOption): Promise<StoredNode>;
  /** In the order of their ids. */
  nodes(filter?: NodeFilter): Promise<Page<StoredNode>>;
  /** Deletes those of the nodes that exist, and names the others. */
  removeNodes(ids: Iterable<string>, options?: RemoveOptions): Promise<{ removed: number; missing: string[] }>;

  /** Bars pairs, at once. `changed` counts the exclusions that are new, or have another end than before. */
  exclude(pairs: PairSource, options?: ExclusionOptions): Promise<{ changed: number }>;
  /** Undoes `exclude` with the same reason and direction. A pair stays barred while it has another exclusion. */
  allow(pairs: PairSource, options?: AllowOptions): Promise<{ changed: number }>;
  /** In the order of their ids, expired ones too. */
  exclusions(filter?: ExclusionFilter): Promise<Page<StoredExclusion>>;

  /** While the feed is on, each cycle records the partners that each list gained and lost. */
  setFeed(on: boolean): Promise<Feed>;
  /** A page of the feed, oldest first. It rejects with `position-gone` if changes after `after` are missing. */
  changes(options?: ChangeOptions): Promise<ChangePage>;

  /** On a server, keeps nodes or exclusions equal to the rows of a table or view in the same database, by triggers. */
  follow(relation: string, options: FollowOptions): Promise<FollowReport>;
  /** The SQL of `follow`, for the application's own migration. It changes nothing. */
  followSql(relation: string, options: FollowOptions): Promise<string>;
  /** Removes what `follow` made, for one relation or for all. The nodes and exclusions stay. */
  unfollow(options?: CallOptions & { relation?: string }): Promise<{ unfollowed: string[] }>;

  /** Brings the lists up to date, and waits until they are published. */
  cycle(options?: CycleOptions): Promise<CycleResult>;
  /** Newest first. */
  cycles(page?: PageOptions): Promise<Page<Cycle>>;
  getCycle(id: string): Promise<Cycle>;

  /** One node's published list. */
  matches(id: string, options?: MatchesOptions): Promise<StoredList>;
  /** The nodes in whose published lists it stands, best score first. A `rank` is its place in that node's list. */
  listedBy(id: string, options?: ListedByOptions): Promise<Page<Match>>;
  /** Every published list of a side, all from one cycle, in the order of their ids. */
  export(options?: ExportOptions): AsyncIterable<MatchList>;
  /** As `export`, as the bytes of a file. */
  exportFile(options?: ExportOptions & FileOptions): AsyncIterable<Uint8Array>;
  /** The exact list that a row would get, without storing it. With `as`, a `null` row is that node's own. */
  search(metadata: Row | string | null, options?: SearchOptions): Promise<Match[]>;
  /** Why `otherId` is, or is not, in the list of `id`. */
  explain(id: string, otherId: string, options?: SideOption & CallOptions): Promise<PairExplanation>;
  /** What leaves a node with few matches, or none. */
  explainEmpty(id: string, options?: SideOption & CallOptions): Promise<Emptiness>;
  /** The spread of scores and of exposure. It reads every list of the side. */
  summary(options?: SummaryOptions): Promise<ListSummary>;
  /** Compares `sample` lists of each side (default 200) with brute force on the nodes as last published. */
  verify(options?: CallOptions & { sample?: number }): Promise<Verification>;

  /** Pairs the nodes as they stand now, and publishes the result whole. It waits for another run of the group to end. */
  assign(options?: GroupAssignOptions): Promise<StoredAssignment>;
  /** The published assignment, less the nodes deleted and the pairs excluded since, with the state of the latest run. */
  assignment(options?: AssignmentPageOptions): Promise<AssignmentPage>;
  /** The rows of `assignment`, as the bytes of a file. */
  exportAssignment(options?: AssignmentFilter & FileOptions): AsyncIterable<Uint8Array>;

  /** @internal For the console's pages. */
  readonly views: GroupViews;
  /** @internal As `rollback`, unless `check` throws. */
  rollbackIf(check: (current: StoredModel) => void): Promise<StoredModel & { hasFit: boolean }>;
  /** @internal As `assign`, for the command line's writers. */
  assignAndOpen(options: GroupAssignOptions & FileOptions): Promise<OpenAssignment>;
  /** @internal As `export`, for the command line's writers. */
  openLists(options?: ExportOptions & FileOptions): Promise<ListStream>;
  /** @internal The model in use, with what was inferred and fitted filled in, and the columns that a model may name. */
  describeModel(options?: CallOptions): Promise<InferredModel & { columns: Record<Side, readonly string[]> }>;
  /** @internal What the columns of each side hold. */
  describeColumns(options?: CallOptions): Promise<Record<Side, ColumnFacts[]>>;
  /** @internal As `setModel`, unless `check` throws. It sees the locked group, or nothing where there was none. */
  setModelIf(
    model: Model | string,
    check: (current: StoredModel | undefined) => void,
  ): Promise<{ created: boolean; modelChanged: boolean; stored: StoredModel }>;
  /** @internal What people are called, by id. Nodes that have no name, or do not exist, are left out. */
  names(ids: string[], options?: SideOption): Promise<Map<string, string>>;
  /** @internal The partners that exclusions keep from a node. */
  excludedWith(id: string, options?: SideOption): Promise<string[]>;
  /** @internal The side whose nodes are in the lists of `side`. */
  partnerSide(side: Side): Promise<Side>;
  /** @internal The exact list that a stored node would get under a model that is not saved. */
  preview(id: string, model: Model, options?: ListOptions): Promise<Match[]>;
}
