// The codes of linking and learning.

export type LinkingErrorCode = 'kept-link-barred' | 'not-links' | 'previous-differs' | 'too-few-pairs';

export type LinkingNoteCode = 'pairs-left-out' | 'preset-chosen';
