// The codes of assignments.

export type AssignmentErrorCode =
  | 'assignment-running'
  | 'assignment-stopped'
  | 'bad-capacity'
  | 'bad-kept-pair'
  | 'kept-pair-barred'
  | 'no-assignment'
  | 'no-such-round'
  | 'nothing-to-assign';

export type AssignmentNoteCode =
  | 'capacity-unused'
  | 'kept-over-capacity'
  | 'pairs-not-kept'
  | 'round-exists'
  | 'still-excluded'
  | 'waiting-for-assignment';
