// The codes of stored groups, and what is written to them.

export type GroupErrorCode =
  | 'damaged-dump'
  | 'dump-too-new'
  | 'group-exists'
  | 'id-column-lacking'
  | 'id-column-needed'
  | 'ids-would-change'
  | 'no-lists'
  | 'no-previous-model'
  | 'no-such-cycle'
  | 'no-such-domain'
  | 'no-such-group'
  | 'no-such-key'
  | 'no-such-node'
  | 'position-gone'
  | 'not-a-dump'
  | 'too-many-nodes';

export type GroupNoteCode =
  | 'column-not-given'
  | 'confirmation-needed'
  | 'no-lists-yet'
  | 'nodes-not-found'
  | 'sides-changed'
  | 'stray-exclusions';
