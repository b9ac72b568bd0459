import type { GroupNodes } from '../../core/node-table.js';
import { byName } from '../column-name.js';
import { judgeColumn, type JudgedColumn, profileOf, type Setting } from './judge-column.js';
import { formOf } from './no-answer.js';
import { type Pairing, pairQuestions } from './pairing/pair-questions.js';
import { recognise } from './recognise.js';
import { type SharedColumn, shareColumns, type SideColumn } from './shared-columns.js';
import type { Verdict } from './verdict.js';

export interface JudgedSides {
  /** The columns that both sides have, by name or by their answers. */
  shared: JudgedColumn[];
  /** Those that one side has. None is scored. */
  lone: JudgedColumn[];
  passedOver: Pairing[];
}

/** Finds each column's counterpart, and judges the two together. */
export function judgeSides(nodes: GroupNodes, bipartite: boolean, given: Omit<Setting, 'form'>): JudgedSides {
  const setting = { ...given, form: formOf([...nodes.left.columns.keys(), ...nodes.right.columns.keys()]) };
  const named = shareColumns(nodes, bipartite, given.model);
  // One form with a section for each side leaves each section's columns empty on the other side.
  const halfEmpty = named.shared.filter((sides) => sides.some(isEmpty) && sides.some(isFilled));
  const halves = new Set(halfEmpty.flat().filter(isFilled));
  const single = [...named.lone, ...halves].map((column) => judgeColumn([column], setting));

  const questions = single.filter(({ verdict: { cause } }) => cause === undefined || cause === 'constant');
  const [left, right] = ['left', 'right'].map((side) => questions.filter(({ shared }) => shared[0].side === side));
  const pairings = left.length > 0 && right.length > 0 ? pairQuestions(left, right) : [];
  const made = pairings.filter(({ doubt }) => !doubt);

  const withoutPartner = (column: JudgedColumn): JudgedColumn => {
    const other = column.shared[0].side === 'left' ? 'right' : 'left';
    const verdict: Verdict =
      halves.has(column.shared[0]) && !given.model.partition
        ? { reason: `empty on the ${other} side`, cause: 'sides-differ' }
        : { reason: `no partner among the ${other} side's columns` };
    return questions.includes(column) ? { ...column, verdict } : column;
  };
  return {
    shared: [
      ...named.shared.filter((sides) => !halfEmpty.includes(sides)).map((sides) => judgeColumn(sides, setting)),
      ...made.map(judgePairing),
    ].sort((a, b) => byName(a.shared[0].name, b.shared[0].name)),
    lone: single
      .filter((column) => !made.some((pair) => pair.left === column || pair.right === column))
      .map(withoutPartner),
    passedOver: pairings.filter(({ doubt }) => doubt),
  };
}

function isFilled({ tally }: SideColumn): boolean {
  return tally.length > 0;
}

function isEmpty({ tally, rows }: SideColumn): boolean {
  return rows.length > 0 && tally.length === 0;
}

function judgePairing({ left, right, by, told }: Pairing): JudgedColumn {
  const shared: SharedColumn = [left.shared[0], right.shared[0]];
  const profile = profileOf(shared);
  if (profile.distinct === 1)
    return { shared, profile, verdict: { reason: 'constant: only one value', cause: 'constant' } };
  const pooled = recognise(profile);
  // One side may tick several boxes where the other picks one.
  const isList = by === 'options' && [left, right].some(({ verdict }) => verdict.compare === 'list');
  const isText = by === 'words' && pooled.compare !== 'text';
  const verdict: Verdict = isList || isText ? { compare: isList ? 'list' : 'text', reason: '' } : pooled;
  return { shared, profile, verdict: verdict.compare ? { ...verdict, reason: told } : verdict };
}
