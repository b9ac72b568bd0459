// The codes of models, and the values that they read.

export type ModelErrorCode =
  | 'ambiguous-column'
  | 'ambiguous-pairs'
  | 'ambiguous-spelling'
  | 'bad-model'
  | 'bad-partition'
  | 'duplicate-id'
  | 'duplicate-person'
  | 'no-right-side'
  | 'no-such-column'
  | 'nothing-to-score'
  | 'right-side-needed'
  | 'sides-differ'
  | 'too-many-values'
  | 'unreadable-values';

export type ModelNoteCode =
  | 'column-damaged'
  | 'column-judged'
  | 'column-lacking'
  | 'counted-as-blank'
  | 'empty-side'
  | 'id-column-chosen'
  | 'id-column-passed-over'
  | 'identical-rows'
  | 'left-out-by-partition'
  | 'nothing-scored'
  | 'pairing-passed-over'
  | 'pairs-read-otherwise'
  | 'preset-unused'
  | 'repeated-rows'
  | 'sensitive-left-out'
  | 'sides-differ'
  | 'spelling-left-open'
  | 'values-unread';
