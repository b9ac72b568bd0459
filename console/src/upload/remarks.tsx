import type { JSX } from 'preact';
import type { Note } from '../api/shapes.js';
import { Warnings } from '../ui/notice.js';
import { ServerText } from '../ui/server-text.js';
import { noteText } from '../words/advice.js';

/** The page shows what these say, at the control that changes it. */
const SHOWN_ELSEWHERE: Note['code'][] = ['id-column-chosen', 'sensitive-left-out', 'confirmation-needed'];

/** What reading the files brought to light: warnings, and then such things as the rows that were skipped. */
export function Remarks({ notes: all }: { notes: Note[] }): JSX.Element {
  const notes = all.filter(({ code }) => !SHOWN_ELSEWHERE.includes(code));
  const remarks = notes.filter(({ level }) => level === 'info');
  return (
    <>
      <Warnings notes={notes} />
      {remarks.length > 0 && (
        <ul class="remarks muted" aria-label="How the files were read">
          {remarks.map((note) => (
            <li key={note.message}>
              <ServerText>{noteText(note)}</ServerText>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
