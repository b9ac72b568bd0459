// The codes of searches and cycles.

export type CycleErrorCode =
  | 'chunk-failed'
  | 'cycle-stalled'
  | 'lease-lost'
  | 'out-of-memory'
  | 'staging-lost'
  | 'workers-differ';

export type CycleNoteCode =
  | 'checkpoints-unusable'
  | 'cycle-resumed'
  | 'new-columns'
  | 'rare-columns'
  | 'refit-put-off'
  | 'retrying'
  | 'right-nodes-left-out'
  | 'search-planned'
  | 'upkeep-failed'
  | 'waiting-for-cycle';
