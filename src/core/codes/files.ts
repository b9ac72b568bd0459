// The codes of reading and writing files.

export type FileErrorCode =
  | 'bad-encoding'
  | 'bad-json'
  | 'bad-path'
  | 'bad-quote'
  | 'bad-row'
  | 'damaged-file'
  | 'disk-failed'
  | 'empty-table'
  | 'format-unlike-name'
  | 'header-unclear'
  | 'nested-too-deep'
  | 'no-such-sheet'
  | 'node-too-large'
  | 'not-pairs'
  | 'ragged-row'
  | 'too-many-columns'
  | 'too-many-list-rows'
  | 'too-many-sheet-rows'
  | 'unknown-format'
  | 'unpacks-too-large';

export type FileNoteCode =
  | 'cells-cut'
  | 'encoding-detected'
  | 'formula-failed'
  | 'formula-guarded'
  | 'hidden-rows'
  | 'number-too-large'
  | 'odd-row'
  | 'repeated-header'
  | 'rows-skipped'
  | 'sheet-chosen'
  | 'survey-export';
