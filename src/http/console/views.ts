// What the console's private routes answer. The console imports these types.
import type { Side } from '../../core/node-table.js';
import type { Note } from '../../core/notes.js';
import type { ImportPreview, NodeChange } from '../../library/api/imports.js';
import type { InferredModel } from '../../library/api/inference.js';
import type { FieldShare, PairExplanation } from '../../library/api/lists.js';

export type { ColumnFacts } from '../../library/api/column-facts.js';

/** A group's model with what was inferred filled in, and the ETag that a save must name in order to replace it. */
export interface SavedModel {
  model: InferredModel['model'];
  tag: string;
  /** Those that a model or a download may name. */
  columns: Record<Side, readonly string[]>;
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
  excluded: string[];
}

export interface Pair extends PairExplanation {
  values: Values;
  partnerValues: Values;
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
