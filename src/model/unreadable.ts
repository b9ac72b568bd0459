// Unreadable cells that would make lists wrong or meaningless, and so are refused.
import type { Reading } from '../comparators/encoded.js';
import { type Cell, cellText } from '../core/cell.js';
import { InputError } from '../core/errors.js';
import type { Side } from '../core/node-table.js';
import { isCutArray, isRoundedCode } from '../values/lost-digits.js';
import { quoted } from '../values/tally.js';
import type { ReadInput } from './read-inputs.js';
import type { SideSamples } from './side-samples.js';

const MOST_NAMED = 50;

type Sides = Record<Side, SideSamples>;

export function isWishReading(reading: Reading): boolean {
  return reading.shape === 'point' && reading.unreadableWish !== undefined;
}

function placeOf({ side, names }: ReadInput, sides: Sides): string {
  return `column "${names.join(', ')}"${sides.left === sides.right ? '' : ` (${side})`}`;
}

/** Names all such cells at once. */
export function refuseUnreadableWishes(inputs: readonly ReadInput[], sides: Sides): void {
  const lines = new Set<string>();
  for (const input of inputs.filter(({ reading }) => isWishReading(reading))) {
    const { side, names, reading } = input;
    const sample = sides[side].sample(names);
    const unreadable = new Set(sample.tally().flatMap(([cell]) => (reading.read([cell]) === undefined ? [cell] : [])));
    for (let node = 0; node < sample.size && unreadable.size > 0; node++) {
      const [cell] = sample.cells(node);
      if (!unreadable.has(cell)) continue;
      const id = quoted(sides[side].idOf(node));
      lines.add(`${id}, ${placeOf(input, sides)}: ${quoted(cellText(cell))} is no ${reading.noun}.`);
    }
  }
  if (lines.size === 0) return;
  const named = [...lines].slice(0, MOST_NAMED);
  if (lines.size > MOST_NAMED) named.push(`and ${(lines.size - MOST_NAMED).toLocaleString('en')} more.`);
  throw new InputError({
    code: 'unreadable-wish',
    problem: [lines.size === 1 ? 'A wish cannot be read:' : `${lines.size} wishes cannot be read:`, ...named].join(
      '\n  ',
    ),
    fix: 'Correct these cells. A blank, or "Any", accepts everyone.',
  });
}

/** The first cell, if some are filled and none can be read. */
function firstOfUnreadable({ side, names, reading }: ReadInput, sides: Sides): Cell[] | undefined {
  // Any cell is a text or a list.
  if (reading.shape === 'set' || isWishReading(reading)) return undefined;
  const sample = sides[side].sample(names);
  let first: Cell[] | undefined;
  for (let node = 0; node < sample.size; node++) {
    const cells = sample.cells(node);
    if (cells.every((cell) => cell === '')) continue;
    if (reading.read(cells) !== undefined) return undefined;
    first ??= cells;
  }
  return first;
}

export function refuseUnreadableColumns(inputs: readonly ReadInput[], sides: Sides): void {
  const problems = inputs.flatMap((input) => {
    const example = firstOfUnreadable(input, sides)?.map(cellText).join(', ');
    if (example === undefined) return [];
    const cause = isRoundedCode(example)
      ? ' A spreadsheet has rounded these codes, so their digits are lost.'
      : isCutArray(example)
        ? ' These arrays were cut short when they were printed.'
        : '';
    return `No cell of ${placeOf(input, sides)} can be read as ${input.reading.noun}, as ${input.key} needs, such as ${quoted(example)}.${cause}`;
  });
  if (problems.length === 0) return;
  throw new InputError({
    code: 'unreadable-column',
    problem: [...new Set(problems)].join('\n'),
    fix: 'Correct the column, or compare it in another way, or leave it out of the model.',
  });
}
