import type { ErrorCode } from '../../core/codes/codes.js';
import type { IdPair } from '../../core/node-table.js';
import type { Note, Progress } from '../../core/notes.js';
import type { AssignSettings } from '../../model/assign-settings.js';
import type { AssignChoices, Assignment, AssignmentRow, AssignmentSummary } from './assignment.js';
import type { CallOptions, PairOptions, WithOption } from './input.js';

export interface GroupAssignOptions extends AssignChoices, WithOption, PairOptions {
  /** Makes a cell that cannot be read as its kind an error, not a missing value. */
  strict?: boolean;
}

/** What an assignment was made with. Give them to `assign` to make it again. */
export interface AssignmentSettings extends Omit<AssignSettings, 'keep' | 'round'> {
  /** The pairs that were named to be kept, and still stand. */
  keep: IdPair[];
}

/** Its rows are in the order of their ids. Its summary's figures are those of `assignedAt`. */
export interface StoredAssignment extends Assignment {
  assignedAt: Date;
  round: string | null;
  settings: AssignmentSettings;
}

/** One try at an assignment. */
export interface AssignmentRun {
  id: string;
  status: 'running' | 'published' | 'failed';
  startedAt: Date;
  finishedAt: Date | null;
  progress: Progress | null;
  error: { code: ErrorCode; message: string; fix: string } | null;
  notes: Note[];
}

export interface AssignmentFilter extends WithOption, CallOptions {
  /** Reads this round, and not the current assignment. */
  round?: string;
  /** Gives only the rows that have it. */
  status?: AssignmentRow['status'];
}

export interface AssignmentPageOptions extends AssignmentFilter {
  /** The left nodes on a page, from 1 to 1,000. Without it and `cursor`, all rows come at once. */
  limit?: number;
  /** The `next` of the page before. */
  cursor?: string;
}

/** Until a run has published, all but `run` is `null` or empty. */
export interface AssignmentPage {
  /** The latest run. If it is running or has failed, the rest is from the one before. */
  run: AssignmentRun | null;
  assignedAt: Date | null;
  round: string | null;
  settings: AssignmentSettings | null;
  summary: AssignmentSummary | null;
  rows: AssignmentRow[];
  /** The cursor of the following page; `null` on the last. */
  next: string | null;
}
