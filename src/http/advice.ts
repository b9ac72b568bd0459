import type { Advice } from '../core/codes/codes.js';
import type { Note } from '../core/notes.js';
import type { GroupStatus } from '../library/api/records.js';

/** For the codes to which a route is the remedy. */
const ADVICE: Advice = {
  'bad-encoding': 'Name its encoding with ?encoding=, or send it as UTF-8.',
  'bad-model': 'Correct the model. /openapi.json describes it.',
  'duplicate-id': 'Remove one of them, or keep one with ?duplicates=first or last.',
  'duplicate-person': 'Say which to keep with ?duplicates=first or last, or keep both with ?duplicates=keep.',
  'encoding-detected': 'If that is misread, name the encoding with ?encoding=.',
  'header-unclear': 'If it holds values, add ?header=no. If it names the columns, add ?header=yes.',
  'id-column-lacking': 'Add that column. If the ids are now in another, name it as "id" in the model.',
  'id-column-needed': 'Name a column of unique values as "id" in the model.',
  'new-columns': 'To score them, POST /cycles with {"refit": true}.',
  'no-such-group': 'GET /v1/domains/{domain}/groups lists the groups, and a PUT makes one.',
  'not-confirmed': 'To go ahead, send it again with ?confirm=true.',
  'too-many-sheet-rows': 'Ask for shorter lists with ?limit=, or for ?format=csv.',
};

export function adviceFor({ code, fix }: { code: keyof Advice; fix?: string }): string | undefined {
  return ADVICE[code] ?? fix;
}

/** A cycle or a report, with this front's remedies in its notes. */
export function advised<Holder extends { notes: Note[] }>(holder: Holder): Holder {
  return { ...holder, notes: holder.notes.map((note) => ({ ...note, fix: adviceFor(note) })) };
}

export function advisedStatus(status: GroupStatus): GroupStatus {
  return { ...status, lastCycle: status.lastCycle && advised(status.lastCycle) };
}
