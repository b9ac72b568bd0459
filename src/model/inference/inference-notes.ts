import type { Note } from '../../core/notes.js';
import type { JudgedSides } from './judge-sides.js';
import type { Cause } from './verdict.js';

/** What the user should know of the columns that were left out, beyond their reasons. */
export function notesOn({ shared, lone, passedOver }: JudgedSides): Note[] {
  const leftOutAs = (cause: Cause): { name: string; reason: string }[] =>
    [...shared, ...lone]
      .filter(({ verdict }) => verdict.cause === cause)
      .map(({ shared: [{ name }], verdict }) => ({ name: `"${name}"`, reason: verdict.reason }));
  const sensitive = [...new Set(leftOutAs('sensitive').map(({ name }) => name))];

  const notes: Omit<Note, 'level'>[] = [
    ...passedOver.map(({ left, right, told, doubt }) => ({
      code: 'pairing-passed-over' as const,
      message: `"${left.shared[0].name}" may go with "${right.shared[0].name}": ${told}. They are not paired, since ${doubt}.`,
      fix: 'If they belong together, give them one header, or add a field with "column" and "against" to the model.',
    })),
    ...leftOutAs('sides-differ').map(({ name, reason }) => ({
      code: 'sides-differ' as const,
      message: `Column ${name} is not scored: ${reason}.`,
    })),
    ...leftOutAs('damaged').map(({ name, reason }) => ({
      code: 'column-damaged' as const,
      message: `Column ${name} is not scored: ${reason}.`,
      fix: 'Export it again from its source, as text and in full.',
    })),
  ];
  if (sensitive.length > 0) {
    notes.push({
      code: 'sensitive-left-out',
      message: `Not scoring ${sensitive.join(', ')}: to put people together because they are alike in that way may be unfair or unlawful.`,
      fix: 'To use such a column, name it in a field or a rule of the model.',
    });
  }
  return notes.map((note) => ({ level: 'warning', ...note }));
}
