// The codes of models, and the values that they read.

export type ModelErrorCode =
  | 'ambiguous-column'
  | 'ambiguous-spelling'
  | 'bad-model'
  | 'bad-partition'
  | 'duplicate-id'
  | 'no-right-side'
  | 'no-such-column'
  | 'right-side-needed'
  | 'too-many-values'
  | 'unreadable-values';

export type ModelNoteCode =
  | 'column-judged'
  | 'column-lacking'
  | 'counted-as-blank'
  | 'empty-side'
  | 'id-column-chosen'
  | 'id-column-passed-over'
  | 'left-out-by-partition'
  | 'nothing-scored'
  | 'preset-unused'
  | 'repeated-rows'
  | 'spelling-left-open'
  | 'values-unread';
