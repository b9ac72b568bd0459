// A cycle's notes and error may quote a node's values, and its record outlives that node. So the record holds a
// redacted form too, which takes their place as soon as a claim finds that any node was changed or deleted.
import type { NoteCode } from '../../core/codes/codes.js';
import { InputError, MatchloomError } from '../../core/errors.js';
import type { Note } from '../../core/notes.js';
import { sql, type Sql } from '../sql.js';

/** A note with any other code is taken to quote values. */
const QUOTES_NO_VALUE = new Set<NoteCode>([
  'checkpoints-unusable',
  'column-judged',
  'column-lacking',
  'cycle-resumed',
  'new-columns',
  'right-nodes-left-out',
  'search-planned',
]);

export const REDACTED = 'The text was removed, since it may have quoted a value that has been changed or deleted.';

/** Assignments for an update of `matchloom.cycles`. */
export function storedWords(notes: Note[], failure?: Error | 'stopped'): Sql {
  const error =
    failure === 'stopped' ? 'It was stopped. The next cycle takes up the work.' : failure?.message.replaceAll('\0', '');
  const redacted = {
    notes: notes.map(redactedNote),
    error: typeof failure === 'object' && mayQuoteValues(failure) ? REDACTED : error,
  };
  const differs = redacted.error !== error || notes.some((note, at) => note !== redacted.notes[at]);
  return sql`notes = ${JSON.stringify(notes)}::text::json, error = ${error},
    redacted_notes = ${differs ? JSON.stringify(redacted.notes) : null}::text::json,
    redacted_error = ${differs ? redacted.error : null}`;
}

export function redactedNote(note: Note): Note {
  return QUOTES_NO_VALUE.has(note.code) ? note : { level: note.level, code: note.code, message: REDACTED };
}

/** What inference said of a column may name its levels. */
export function withoutJudgements(notes: Note[]): Note[] {
  return notes.filter(({ code }) => code !== 'column-judged');
}

/** Faults of the database or the machine speak only of those. */
export function mayQuoteValues(error: Error): boolean {
  return error instanceof InputError || !(error instanceof MatchloomError) || error.code === 'chunk-failed';
}

export function redactCycles(groupId: string, condition: Sql): Sql {
  return sql`
    update matchloom.cycles set notes = redacted_notes, error = redacted_error, redacted_notes = null, redacted_error = null
    where group_id = ${groupId} and redacted_notes is not null and ${condition}`;
}
