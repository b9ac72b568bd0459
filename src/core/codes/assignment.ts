// The codes of assignments.

export type AssignmentErrorCode = 'bad-capacity' | 'bad-kept-pair' | 'kept-pair-barred';

export type AssignmentNoteCode = 'kept-over-capacity';
