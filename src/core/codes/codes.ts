// A code is what a program branches on. It is public, and stays when its sentences are reworded.
import type { AssignmentErrorCode, AssignmentNoteCode } from './assignment.js';
import type { CallErrorCode, CallNoteCode } from './call.js';
import type { CycleErrorCode, CycleNoteCode } from './cycles.js';
import type { DatabaseErrorCode } from './database.js';
import type { FileErrorCode, FileNoteCode } from './files.js';
import type { GroupErrorCode, GroupNoteCode } from './groups.js';
import type { HttpErrorCode } from './http.js';
import type { LinkingErrorCode, LinkingNoteCode } from './linking.js';
import type { ModelErrorCode, ModelNoteCode } from './model.js';

export type ErrorCode =
  | CallErrorCode
  | FileErrorCode
  | ModelErrorCode
  | AssignmentErrorCode
  | LinkingErrorCode
  | GroupErrorCode
  | CycleErrorCode
  | DatabaseErrorCode
  | HttpErrorCode;

export type NoteCode =
  | CallNoteCode
  | FileNoteCode
  | ModelNoteCode
  | AssignmentNoteCode
  | LinkingNoteCode
  | GroupNoteCode
  | CycleNoteCode;

/** A front's own remedy for a code, such as a flag or a route. It stands in place of the library's `fix`. */
export type Advice = Partial<Record<ErrorCode | NoteCode, string>>;
