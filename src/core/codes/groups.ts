// The codes of stored groups, and what is written to them.

export type GroupErrorCode =
  | 'cannot-follow'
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
  | 'no-such-relation'
  | 'position-gone'
  | 'not-a-dump'
  | 'too-many-nodes'
  | 'watch-needed';

export type GroupNoteCode =
  | 'column-not-given'
  | 'confirmation-needed'
  | 'follow-broken'
  | 'index-lacking'
  | 'no-lists-yet'
  | 'nodes-not-found'
  | 'rows-not-followed'
  | 'sides-changed'
  | 'still-followed'
  | 'stray-exclusions'
  | 'table-unwatched'
  | 'triggers-disabled'
  | 'triggers-missing';
