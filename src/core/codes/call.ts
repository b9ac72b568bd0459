// The codes of a call or command that is wrong in itself.

export type CallErrorCode =
  | 'bad-argument'
  | 'bad-cursor'
  | 'bad-id'
  | 'bad-name'
  | 'id-too-long'
  | 'input-read-twice'
  | 'name-too-long'
  | 'no-pairs'
  | 'not-confirmed'
  | 'not-lists'
  | 'output-is-input'
  | 'too-busy';

export type CallNoteCode = 'sides-swapped';
