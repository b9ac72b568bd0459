import { type Cell, cellText } from '../../core/cell.js';
import { QUESTION_CODE } from '../../core/column-name.js';
import type { Side } from '../../core/node-table.js';
import { fieldSimilarities } from '../../scoring/explain.js';
import type { EncodedInput } from '../../snapshot/encoded-input.js';
import type { Snapshot } from '../../snapshot/snapshot.js';

const MOST_FIELDS = 6;
/** Values that are not equal are worth a word from this similarity on. */
const ALIKE = 0.7;
/** A longer name is a question, which a shared answer such as `Weekday evenings` does not need. */
const SHORT_LABEL = 24;
const LABEL_LENGTH = 50;
const VALUE_LENGTH = 60;

interface Value {
  input: EncodedInput;
  cells: Cell[];
}

/** For each partner of a node, what the two have in common, in words, the weightiest field first. */
export function inCommon(snapshot: Snapshot, side: Side, owner: number, partners: Int32Array): string[] {
  const similarities = fieldSimilarities(snapshot, side, owner, partners);
  const fields = snapshot.model.fields.map(({ weight, compare }, index) => {
    const [column, against] = snapshot.encoded.fields[index];
    // In a symmetric group, a field with two columns is read both ways.
    const ways = side === 'right' ? [[against, column]] : [[column, against]];
    if (!snapshot.model.bipartite && column !== against) ways.push([against, column]);
    return {
      weight,
      compare,
      ways: ways.map(([input, theirs]) => ({ mine: valueAt(input, owner), theirs })),
    };
  });

  return Array.from(partners, (partner, at) =>
    fields
      .map((field, index) => ({ ...field, similarity: similarities[index][at] }))
      .filter(({ similarity, compare }) => similarity > 0 && compare !== 'boost')
      .sort((a, b) => b.weight * b.similarity - a.weight * a.similarity)
      .flatMap(({ ways, compare, similarity }) =>
        ways.flatMap(({ mine, theirs: input }) => {
          const theirs = valueAt(input, partner);
          if (!mine || !theirs) return [];
          const words = compare === 'list' ? sharedItems(mine, theirs) : alikeValues(mine, theirs, similarity);
          const label = labelOf(mine.input);
          const speaksForItself = (compare === 'list' || compare === 'category') && /\p{L}{4}/u.test(words);
          if (words === '') return [];
          return speaksForItself && label.length > SHORT_LABEL ? words : `${label}: ${words}`;
        }),
      )
      .slice(0, MOST_FIELDS)
      .join(' · '),
  );
}

function valueAt(input: EncodedInput, row: number): Value | undefined {
  const cells = input.cellsAt(row).filter((cell, i) => cell !== '' && !input.blankTests[i](cell));
  return cells.length > 0 ? { input, cells } : undefined;
}

function sharedItems(mine: Value, theirs: Value): string {
  const itemsOf = ({ input: { reading }, cells }: Value): string[] =>
    (reading.shape === 'set' && reading.read(cells)?.items.map(String)) || [];
  const theirItems = new Set(itemsOf(theirs));
  // Items are compared in lower case, but shown as they were typed.
  const typed = cellText(mine.cells[0]);
  const lower = typed.toLowerCase();
  const asTyped = (item: string): string => {
    const at = lower.length === typed.length ? lower.indexOf(item) : -1;
    return at === -1 ? item : typed.slice(at, at + item.length);
  };
  const shared = [...new Set(itemsOf(mine))].filter((item) => theirItems.has(item));
  return shortened(shared.map(asTyped).join(shared.some((item) => item.includes(',')) ? '; ' : ', '), 4 * VALUE_LENGTH);
}

function alikeValues(mine: Value, theirs: Value, similarity: number): string {
  if (similarity < ALIKE) return '';
  const [a, b] = [mine, theirs].map(({ cells }) => cells.map(cellText).join(', ').trim());
  if (a.length <= VALUE_LENGTH && a.toLowerCase() === b.toLowerCase()) return a;
  return a.length + b.length <= VALUE_LENGTH ? `${a} and ${b}` : 'alike';
}

function labelOf({ names }: EncodedInput): string {
  const label = names.map((name) => name.replace(QUESTION_CODE, '') || name).join(', ');
  return shortened(
    label
      .replace(/\s+/g, ' ')
      .replace(/(?<=\?) ?\(.*\)$/, '')
      .replace(/[\s?:？：]+$/, ''),
    LABEL_LENGTH,
  );
}

function shortened(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).replace(/ \S*$/, '').toWellFormed()}…`;
}
