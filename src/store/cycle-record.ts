import type { Note, Progress } from '../core/notes.js';

export type CycleKind = 'full' | 'incremental' | 'idle';

/** A row of `matchloom.cycles`. */
export interface CycleRecord {
  id: string;
  groupId: string;
  /** Null until a running cycle has decided. */
  kind: CycleKind | null;
  status: 'running' | 'published' | 'failed';
  startedAt: Date;
  finishedAt: Date | null;
  search: 'exact' | 'lsh' | null;
  /** The nodes that have lists. */
  nodes: number;
  nodesChanged: number;
  /** Right nodes of a symmetric group. */
  nodesLeftOut: number;
  exclusionsChanged: number;
  unreadableValues: number;
  listsSearched: number;
  /** The lists that readers see changed, and the matches in them. */
  listsWritten: number;
  matchesWritten: number;
  recall: number | null;
  recallMargin: number | null;
  error: string | null;
  notes: Note[];
  /** While it runs. */
  progress: Progress | null;
}

/** Selects a `CycleRecord` from `matchloom.cycles c`. */
export const CYCLE_COLUMNS = `
  c.id, c.group_id as "groupId", c.kind, c.status, c.started_at as "startedAt", c.finished_at as "finishedAt", c.search,
  c.nodes, c.nodes_changed as "nodesChanged", c.nodes_left_out as "nodesLeftOut",
  c.exclusions_changed as "exclusionsChanged", c.unreadable_values as "unreadableValues",
  c.lists_searched as "listsSearched", c.lists_written as "listsWritten", c.matches_written as "matchesWritten",
  c.recall, c.recall_margin as "recallMargin", c.error, c.notes, c.progress`;
