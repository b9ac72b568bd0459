import type { Advice } from '../../../src/core/codes/codes.js';
import type { Note } from '../api/shapes.js';

/** For the codes to which a control is the remedy, or to which the API's remedy is of no use in a browser. */
const ADVICE: Advice = {
  'bad-model': 'Correct the model.',
  'id-column-lacking': 'Check that this is the file of that side, and that it still has that column.',
  'id-column-needed': 'Tick “Each file holds everyone”, since rows with no id can only be replaced all at once.',
  'new-columns': 'To score them, add fields on the Tune page.',
  'no-such-group': 'It may have been deleted.',
  'pairing-passed-over': 'If they belong together, use “Pair two questions yourself”, or add a field on the Tune page.',
  'sensitive-left-out': 'To use such a column, add a field or a rule on the Tune page.',
};

export function adviceFor({ code, fix }: { code: keyof Advice; fix?: string }): string | undefined {
  return ADVICE[code] ?? fix;
}

export function noteText(note: Note): string {
  return [note.message, adviceFor(note)].filter(Boolean).join(' ');
}
