import type { Advice } from '../../../src/core/codes/codes.js';
import type { Note } from '../api/shapes.js';

/** For the codes to which a control is the remedy, or to which the API's remedy is of no use in a browser. */
const ADVICE: Advice = {
  'bad-model': 'Correct the model.',
  'id-column-chosen': 'To choose a column, use the box “Id column”.',
  'id-column-needed': 'Name a column of unique values in the box “Id column”.',
  'new-columns': 'To score them, add fields on the Tune page.',
  'no-such-group': 'It may have been deleted.',
  'sensitive-left-out': 'To use such a column, add a field or a rule on the Tune page.',
};

export function adviceFor({ code, fix }: { code: keyof Advice; fix?: string }): string | undefined {
  return ADVICE[code] ?? fix;
}

export function noteText(note: Note): string {
  return [note.message, adviceFor(note)].filter(Boolean).join(' ');
}
