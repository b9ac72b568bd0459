import type { Field } from '../../comparators/field.js';
import type { GroupNodes } from '../../core/node-table.js';
import type { ColumnPair } from '../column-reason.js';
import type { Model } from '../model.js';
import { profileOf } from './judge-column.js';
import { recognise } from './recognise.js';
import { columnsOf, type SharedColumn } from './shared-columns.js';

/** Fields for columns that a user has paired: only how to compare them is left to judge. A pair that lacks one has none. */
export function chosenFields(pairs: ColumnPair[], nodes: GroupNodes, bipartite: boolean, model: Model): Field[] {
  if (pairs.length === 0) return [];
  const left = columnsOf(nodes, 'left', model);
  const right = bipartite ? columnsOf(nodes, 'right', model) : left;
  return pairs.flatMap(({ column, against }) => {
    const [own, other] = [left.find(({ name }) => name === column), right.find(({ name }) => name === against)];
    return own && other ? fieldOf(own === other ? [own] : [own, other]) : [];
  });
}

function fieldOf(shared: SharedColumn): Field {
  const [{ name: column }, other] = shared;
  const names = { column, ...(other && other.name !== column && { against: other.name }) };
  const apart = shared.filter(({ tally }) => tally.length > 0).map((side) => recognise(profileOf([side])).compare);
  if (apart.length === 0) return { ...names, compare: 'category' };
  // One side may tick several boxes, or write freely, where the other picks one.
  const wider = new Set(apart).size > 1 && (['text', 'list'] as const).find((kind) => apart.includes(kind));
  if (wider) return { ...names, compare: wider };
  const { compare = 'category', levels, tokens } = recognise(profileOf(shared));
  return { ...names, compare, ...(levels && { levels }), ...(tokens && { tokens }) };
}
