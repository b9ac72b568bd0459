import type { Advice } from '../../../src/core/codes/codes.js';
import type { Note } from '../api/shapes.js';

/** For the codes to which a control is the remedy, or to which the API's remedy is of no use in a browser. */
const ADVICE: Advice = {
  'ambiguous-spelling': 'Say which on the Tune page, under “More choices” of that question.',
  'bad-model': 'Correct the model.',
  'capacity-unused': 'If it does, choose it under “the most that each takes”, and assign again.',
  'column-not-given':
    'If the question was reworded, give its column the old name in the file, or use the new one on the Tune page afterwards.',
  'id-column-lacking': 'Check that this is the file of that side, and that it still has that column.',
  'id-column-needed': 'Tick “Each file holds everyone”, since rows with no id can only be replaced all at once.',
  'kept-pair-barred': 'Under “Kept”, let the pair go. Or tick “Kept pairs stand even if they break a rule”.',
  'new-columns': 'To score them, add them under “What counts” on the Tune page.',
  'nothing-to-assign': 'Add people on the Update page.',
  'no-such-group': 'It may have been deleted.',
  'pairing-passed-over':
    'If they belong together, use “Pair two questions yourself”, or add the question on the Tune page.',
  'sensitive-left-out': 'To use such a column, add it under “What counts” or “Rules” on the Tune page.',
  'still-excluded': 'That exclusion was not made in the console, and must be lifted where it was made.',
};

export function adviceFor({ code, fix }: { code: keyof Advice; fix?: string }): string | undefined {
  return ADVICE[code] ?? fix;
}

export function noteText(note: Pick<Note, 'message' | 'fix'> & { code: keyof Advice }): string {
  return [note.message, adviceFor(note)].filter(Boolean).join(' ');
}
