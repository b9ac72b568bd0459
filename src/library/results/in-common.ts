import { type Cell, cellText } from '../../core/cell.js';
import { QUESTION_CODE } from '../../core/column-name.js';
import type { Side } from '../../core/node-table.js';
import { fieldSimilarities } from '../../scoring/explain.js';
import { sharedItems, waysOf } from '../../scoring/shared-items.js';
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
    return {
      weight,
      compare,
      ways: waysOf(snapshot, side, index).map(([input, theirs]) => ({ mine: valueAt(input, owner), theirs })),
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
          const words =
            compare === 'list'
              ? inWords(sharedItems([mine.input, owner], [input, partner]))
              : alikeValues(mine, theirs, similarity);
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

function inWords(items: string[]): string {
  return shortened(items.join(items.some((item) => item.includes(',')) ? '; ' : ', '), 4 * VALUE_LENGTH);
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
