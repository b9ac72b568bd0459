import type { NoteCode } from './codes/codes.js';

/** Something a run tells its user beside the result. */
export interface Note {
  level: 'info' | 'warning';
  code: NoteCode;
  message: string;
  /** What the user can do about it, if anything. */
  fix?: string;
}

export type OnNote = (note: Note) => void;

/** How far a long step has come. `total` is absent while it is unknown. */
export interface Progress {
  stage: 'read' | 'fetch' | 'balance' | 'index' | 'search' | 'assign' | 'save';
  done: number;
  total?: number;
}

export type OnProgress = (progress: Progress) => void;
