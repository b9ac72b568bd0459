// A text over several columns says how alike two rows are. Linking and learning also ask in which columns.
import type { Field, TextField } from '../../comparators/field.js';
import { cellText } from '../../core/cell.js';
import { isSameColumn } from '../../core/column-name.js';
import type { GroupNodes } from '../../core/node-table.js';
import { paddedWords } from '../../values/words.js';
import { columnsOfField } from '../model-columns.js';
import type { Model } from '../model.js';
import { chosenFields } from './chosen-field.js';
import { profileOf } from './judge-column.js';
import { shareColumns, type SideColumn } from './shared-columns.js';

/** Of the overlap of two columns' words, from 0 to 1. */
const LEAST_OVERLAP = 0.2;

/** A text field for each column of the text fields, against its counterpart. No column is in two of them. */
export function columnFields(fields: Field[], nodes: GroupNodes, bipartite: boolean, model: Model): TextField[] {
  const { shared, lone } = shareColumns(nodes, bipartite, model);
  const free = new Set([...shared.flat(), ...lone].filter(({ tally }) => tally.length > 0));
  const columnsOf = (field: Field): SideColumn[][] =>
    columnsOfField(field).map((names, operand) => {
      const side = bipartite && operand === 1 ? 'right' : 'left';
      return [...free].filter(
        (column) => column.side === side && names.some((name) => isSameColumn(name, column.name)),
      );
    });
  const typedPairs = fields.filter(({ compare }) => compare !== 'text').map(columnsOf);
  const namedPairs = shared.map(([left, right = left]) => [[left], [right]]);
  const found: TextField[] = [];

  const widthOf = (field: Field): number => columnsOfField(field).flat().length;
  for (const field of fields.filter((one) => one.compare === 'text').sort((a, b) => widthOf(a) - widthOf(b))) {
    const take = (left: SideColumn[], right: SideColumn[]): void => {
      const [ofLeft, ofRight] = columnsOf(field);
      const isOpen = left.every((one) => ofLeft.includes(one)) && right.every((one) => ofRight.includes(one));
      if (!isOpen || left.length === 0 || right.length === 0) return;
      for (const column of [...left, ...right]) free.delete(column);
      const [column, against] = [left, right].map((some) => (some.length > 1 ? some.map(nameOf) : some[0].name));
      const { tokens } = field;
      found.push({
        column,
        ...(String(against) !== String(column) && { against }),
        compare: 'text',
        ...(tokens && { tokens }),
      });
    };
    const takeRest = (): void => take(...(columnsOf(field) as [SideColumn[], SideColumn[]]));
    // One side's full name holds all of the other's parts.
    if (columnsOf(field).some(({ length }) => length === 1)) takeRest();
    for (const [left, right] of [...typedPairs, ...namedPairs]) take(left, right);
    for (const [left, right] of byOverlap(columnsOf(field))) take([left], [right]);
    takeRest();
  }
  return found;
}

/** A number field for each of those whose columns hold quantities, since 19.99 and 20.49 have no gram in common. */
export function numberFields(fields: TextField[], nodes: GroupNodes, bipartite: boolean, model: Model): Field[] {
  const pairs = fields.flatMap(({ column, against = column }) =>
    typeof column === 'string' && typeof against === 'string' ? { column, against } : [],
  );
  return chosenFields(pairs, nodes, bipartite, model).filter(({ compare }) => compare === 'number');
}

function nameOf({ name }: SideColumn): string {
  return name;
}

/** The pairs of columns that hold the same words, the most alike first. */
function byOverlap([left, right]: SideColumn[][]): SideColumn[][] {
  if (left.length === 0 || right.length === 0) return [];
  const [ofLeft, ofRight] = [left, right].map((columns) => columns.map(wordShares));
  const overlapOf = (one: Map<string, number>, other: Map<string, number>): number =>
    [...one].reduce((sum, [word, share]) => sum + Math.sqrt(share * (other.get(word) ?? 0)), 0);
  return left
    .flatMap((one, i) => right.map((other, j) => ({ pair: [one, other], overlap: overlapOf(ofLeft[i], ofRight[j]) })))
    .filter(({ overlap }) => overlap >= LEAST_OVERLAP)
    .sort((a, b) => b.overlap - a.overlap)
    .map(({ pair }) => pair);
}

function wordShares(column: SideColumn): Map<string, number> {
  const counts = new Map<string, number>();
  let total = 0;
  for (const [cell, count] of profileOf([column]).sample) {
    for (const word of paddedWords(cellText(cell)).match(/\S+/g) ?? []) {
      counts.set(word, (counts.get(word) ?? 0) + count);
      total += count;
    }
  }
  return new Map([...counts].map(([word, count]) => [word, count / total]));
}
