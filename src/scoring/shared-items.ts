import { cellText } from '../core/cell.js';
import type { Side } from '../core/node-table.js';
import type { EncodedInput } from '../snapshot/encoded-input.js';
import type { Snapshot } from '../snapshot/snapshot.js';

/** One node's value for one input of a field. */
type Held = readonly [input: EncodedInput, row: number];

/** A field's input of the owner, and then that of the partner. In a symmetric group, two columns are read both ways. */
export function waysOf({ model, encoded }: Snapshot, side: Side, field: number): [EncodedInput, EncodedInput][] {
  const [column, against] = encoded.fields[field];
  if (side === 'right') return [[against, column]];
  const ways: [EncodedInput, EncodedInput][] = [[column, against]];
  return model.bipartite || column === against ? ways : [...ways, [against, column]];
}

/** The items that two lists both hold, in the order of the first and as they were typed there. */
export function sharedItems(mine: Held, theirs: Held): string[] {
  const theirItems = new Set(itemsOf(theirs));
  // Items are compared in lower case.
  const typed = cellText(mine[0].cellsAt(mine[1])[0] ?? '');
  const lower = typed.toLowerCase();
  const asTyped = (item: string): string => {
    const at = lower.length === typed.length ? lower.indexOf(item) : -1;
    return at === -1 ? item : typed.slice(at, at + item.length);
  };
  return [...new Set(itemsOf(mine))].filter((item) => theirItems.has(item)).map(asTyped);
}

function itemsOf([input, row]: Held): string[] {
  const cells = input.cellsAt(row).filter((cell, at) => cell !== '' && !input.blankTests[at](cell));
  return (cells.length > 0 && input.reading.shape === 'set' && input.reading.read(cells)?.items.map(String)) || [];
}
