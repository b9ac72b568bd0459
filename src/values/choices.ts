// The values that a node holds, and those that another wants. A comma may part two of them, as in `French, Dutch`,
// or stand inside one, as in `Salem, OR`. A wish is read both ways, and the values held show which was meant.
import { type Cell, cellText } from '../core/cell.js';
import { readArrayLiteral } from './array-literal.js';
import { normaliseCategory } from './category.js';
import { distinct, splitList } from './list.js';
import { commasRoam, holding, textsOf } from './list-spelling.js';
import { MARKS, splitAt } from './split-list.js';
import type { NamedTally, Tally } from './tally.js';

export interface ChoiceSpelling {
  /** The model's own, for wishes. */
  separator?: string;
  /** What commas do in the values held. Absent if none has one. */
  commas?: 'part' | 'inside';
}

const SURE_MARKS = MARKS.filter((mark) => mark !== ',');
const MOST_PARTS_A_VALUE = 4;

export function fitChoices(held: Tally, wanted: Tally): ChoiceSpelling {
  const values = textsOf(held);
  if (holding(values, ',').length === 0) return {};
  return { commas: commasRoam(values, [...values, ...holding(textsOf(wanted), ',')]) ? 'part' : 'inside' };
}

/** The first values with commas call for a new fit. */
export function adaptChoices({ commas }: ChoiceSpelling, { tally }: NamedTally): ChoiceSpelling | undefined {
  const own = commas ? {} : fitChoices(tally, []);
  return own.commas && own;
}

/** Spaces beside a comma make no difference. */
const partsOf = (item: string): string[] => splitAt(item, [',']).map(normaliseCategory);
/** A wish that has no comma, such as `French` or `OR`, is met by a part of a value too. The `OR` of `Salem, OR` is not. */
const asPart = (part: string): string => (part === '' ? '' : `,${part}`);

function itemsOf(cell: Cell, separator?: string): { items: string[]; areWhole: boolean } {
  const text = cellText(cell);
  const literal = readArrayLiteral(text);
  if (literal) return { items: literal, areWhole: true };
  const isOwn = separator !== undefined && separator !== ',';
  return { items: splitList(text, isOwn ? { separator } : { separators: SURE_MARKS }), areWhole: isOwn };
}

export function readHeld(cell: Cell, { separator, commas }: ChoiceSpelling): string[] {
  const { items } = itemsOf(cell, MARKS.includes(separator ?? '') ? undefined : separator);
  const values = items.map(partsOf).flatMap((parts) => {
    if (parts.length === 1) return parts;
    return [parts.join(), ...(commas === 'part' ? parts : parts.map(asPart))];
  });
  // An array of wishes may name a value that has a separator in it.
  return distinct(items.length > 1 ? [...values, partsOf(cellText(cell)).join()] : values);
}

export function readWanted(cell: Cell, { separator, commas }: ChoiceSpelling): string[] {
  const { items, areWhole } = itemsOf(cell, separator);
  return distinct(
    items.map(partsOf).flatMap((parts) => {
      if (parts.length === 1) return commas === 'inside' ? [parts[0], asPart(parts[0])] : parts;
      return areWhole || (items.length > 1 && commas === 'inside') ? [parts.join()] : runsOf(parts);
    }),
  );
}

/** Every run of neighbouring parts that could be one value. */
function runsOf(parts: string[]): string[] {
  return parts.flatMap((_, start) =>
    parts.slice(start, start + MOST_PARTS_A_VALUE).map((__, last) => parts.slice(start, start + last + 1).join()),
  );
}
