import { InputError } from '../core/errors.js';
import type { OnNote } from '../core/notes.js';
import type { Side } from '../core/node-table.js';
import { quoted } from '../values/tally.js';
import type { Snapshot } from './snapshot.js';

/** Tells of the cells that count as missing although they are filled. Returns how many could not be read. */
export function reportCells(snapshot: Snapshot, { strict, onNote }: { strict?: boolean; onNote: OnNote }): number {
  const { unreadable, blanks } = snapshot.cellReport();
  const place = (side: Side, column: string): string =>
    snapshot.model.bipartite ? `Column "${column}" (${side})` : `Column "${column}"`;

  for (const { side, column, spelling, count } of blanks) {
    onNote({
      level: 'info',
      code: 'counted-as-blank',
      message: `${place(side, column)}: "${spelling}" counts as blank in ${cells(count)}. If it is a value, set "missing" in the model.`,
    });
  }
  const problems = unreadable.map(
    ({ side, column, kind, count, examples }) =>
      `${place(side, column)}: ${cells(count)} cannot be read as ${kind}: ${examples.map(quoted).join(', ')}.`,
  );
  if (strict && problems.length > 0) {
    throw new InputError({
      code: 'unreadable-values',
      problem: problems.join('\n'),
      fix: 'Correct these cells, or list their spellings under "missing" in the model.',
    });
  }
  unreadable.forEach(({ wishers }, index) => {
    const outcome = wishers
      ? `Each is a wish, so its node accepts nobody until it is corrected. See ${wishers.map(quoted).join(', ')}.`
      : 'Such cells count as missing.';
    onNote({ level: 'warning', code: 'values-unread', message: `${problems[index]} ${outcome}` });
  });
  return unreadable.reduce((sum, { count }) => sum + count, 0);
}

function cells(count: number): string {
  return count === 1 ? '1 cell' : `${count.toLocaleString('en')} cells`;
}
