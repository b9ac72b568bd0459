import type { Model, Preset } from '../../model/model.js';
import type { Note, Progress } from '../../core/notes.js';
import type { Side } from '../../core/node-table.js';
import type { Scope } from '../../core/scopes.js';
import type { Follow } from './follows.js';
import type { ListSummary, Match } from './lists.js';

export interface StoredNode {
  referenceId: string;
  side: Side;
  metadata: Record<string, unknown>;
  /** `metadata` as JSON text, in which long numbers keep their digits. */
  metadataJson: string;
  createdAt: Date;
}

export interface Cycle {
  id: string;
  domain: string;
  group: string;
  /** `null` until a running cycle has decided. */
  kind: 'full' | 'incremental' | 'idle' | null;
  status: 'running' | 'published' | 'failed';
  search: 'exact' | 'lsh' | null;
  startedAt: Date;
  finishedAt: Date | null;
  nodes: number;
  nodesChanged: number;
  /** Right nodes that SQL wrote into a symmetric group. */
  nodesLeftOut: number;
  exclusionsChanged: number;
  /** Values that cannot be read as their kind, and count as missing. */
  unreadableValues: number;
  listsSearched: number;
  /** Lists that readers now see changed. */
  listsWritten: number;
  matchesWritten: number;
  /** 1 for exact search; measured on a sample for LSH. */
  recall: number | null;
  recallMargin: number | null;
  error: string | null;
  notes: Note[];
  /** While it runs. */
  progress: Progress | null;
}

export interface CycleResult extends Cycle {
  /** Of the left lists, after a full cycle that searched them all in this process. */
  summary?: ListSummary;
}

export interface GroupStatus {
  id: string;
  domain: string;
  name: string;
  /** As it was given. */
  model: Model;
  /** `model` with all that was inferred and fitted filled in; `null` until a cycle has fitted it. */
  fittedModel: Model | null;
  /** What a rollback would bring back; `null` if the group has had no other. */
  previousModel: Model | null;
  preset: Preset;
  /** `null` while the model leaves it open and no cycle has run. */
  matchType: 'symmetric' | 'bipartite' | null;
  nodes: Record<Side, number>;
  /** The pairs that have an exclusion which has not expired. */
  exclusions: number;
  /** Nodes and exclusions that were written since the last cycle took its input. */
  pendingChanges: number;
  /** Nodes that were erased, and whose last traces the next cycle removes. */
  pendingErasures: number;
  /** When the oldest of them was written, or `dueAt` once that has passed. */
  pendingSince: Date | null;
  /** When the lists go out of date with no write: as an exclusion expires, or at midnight UTC for derived columns. */
  dueAt: Date | null;
  /** Whether the lists reflect every change, the model's included. */
  fresh: boolean;
  /** When a cycle last published. */
  publishedAt: Date | null;
  /** These two describe the published lists. */
  search: 'exact' | 'lsh' | null;
  recall: number | null;
  /** The tables and views that it follows. */
  follows: Follow[];
  /** The newest cycle, which may be running or have failed. */
  lastCycle: Cycle | null;
}

export interface ImportReport {
  /** Whether the import made the group. */
  created: boolean;
  /** Whether the group's model is now another, so that the next cycle is a full one. */
  modelChanged: boolean;
  added: number;
  updated: number;
  unchanged: number;
  deleted: number;
}

export interface Verification {
  /** Whether every sampled list is what the group's search promises. */
  ok: boolean;
  search: 'exact' | 'lsh';
  /** How many lists were compared. */
  checked: number;
  /** The share of the true matches of those lists that the stored ones hold. */
  recall: number;
  differences: { side: Side; referenceId: string; problem: string; stored: Match[]; expected: Match[] }[];
}

export interface Domain {
  id: string;
  name: string;
  /** The scheduler runs cycles in active domains only. */
  active: boolean;
}

export interface Key {
  id: string;
  domain: string;
  /** `read` reads and searches; `write` also writes nodes and exclusions, and starts cycles; `admin` also manages groups. */
  scope: Scope;
  /** The first characters of the secret, by which its holder can tell it from others. */
  prefix: string;
  createdAt: Date;
  revokedAt: Date | null;
}
