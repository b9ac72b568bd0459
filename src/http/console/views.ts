// What the console's private routes answer. The console imports these types.
import type { Side } from '../../core/node-table.js';
import type { Note } from '../../core/notes.js';
import type { ImportPreview, NodeChange } from '../../library/api/imports.js';
import type { InferredModel } from '../../library/api/inference.js';
import type { AssignmentSummary } from '../../library/api/assignment.js';
import type { FieldShare } from '../../library/api/lists.js';
import type { GroupStatus } from '../../library/api/records.js';
import type { AssignmentRun, AssignmentSettings } from '../../library/api/stored-assignment.js';
import type { PairInFull } from '../../library/api/views.js';

export type { ColumnFacts } from '../../library/api/column-facts.js';

/** A group's model with what was inferred filled in, and the ETag that a save must name in order to replace it. */
export interface SavedModel {
  model: InferredModel['model'];
  tag: string;
  /** Those that a model or a download may name. */
  columns: Record<Side, readonly string[]>;
}

export interface WatchedStatus extends GroupStatus {
  /** Differs after every write that waits for a cycle. */
  changeMark: string;
}

export interface Person {
  id: string;
  /** The id, where the node has no name. */
  name: string;
}

export interface NodeName extends Person {
  /** A few of its values, to know it by. */
  caption: string;
}

export type Values = [column: string, text: string][];

export type Share = Pick<FieldShare, 'label' | 'share'>;

export interface Match {
  id: string;
  rank: number;
  score: number;
  shares: Share[];
}

export interface NodeView extends NodeName {
  values: Values;
  matches: (Match & NodeName)[];
  /** The length of the whole list. */
  length: number;
  pending: boolean;
  /** Whether the node is new or has changed since the lists were made. */
  hasChanged: boolean;
  excluded: string[];
}

export interface Pair extends PairInFull {
  owner: Person;
  partner: Person;
  /** Those of the two whose values have changed since their pair was listed. */
  changed: Person[];
  /** Of the last in the owner's list, where the partner ranks past it. */
  lastScore?: number;
  values: Values;
  partnerValues: Values;
}

export interface CurrentAssignment extends Pick<AssignmentSummary, 'proof' | 'evenShare' | 'fillingRightMax'> {
  assignedAt: Date;
  round: string | null;
  settings: Omit<AssignmentSettings, 'keep'>;
  /** How many pairs are named to be kept. */
  kept: number;
  unmet: { count: number; first: AssignmentSummary['unmetMinimums'] };
}

export interface AssignmentState {
  run: AssignmentRun | null;
  current: CurrentAssignment | null;
}

export interface Preview {
  /** The ids of the published list, best first. */
  published: string[];
  matches: Match[];
  notes: Note[];
}

export interface PersonChange extends Person, Pick<NodeChange, 'side' | 'change'> {
  /** Those that change. */
  answers: { column: string; before: string; after: string }[];
}

export interface UpdateView extends Pick<ImportPreview, 'added' | 'updated' | 'deleted' | 'unchanged'> {
  people: PersonChange[];
  notes: Note[];
}
