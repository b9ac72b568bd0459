import { cellText } from '../../core/cell.js';
import type { Column } from '../../core/column.js';
import { InputError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import type { GroupNodes, Side } from '../../core/node-table.js';
import type { OnNote } from '../../core/notes.js';
import { requireColumn } from '../../model/find-id.js';
import { capacityColumns } from '../../model/inference/capacity-column.js';
import type { Snapshot } from '../../snapshot/snapshot.js';
import { blankTest } from '../../values/blank.js';
import { type Bound, readCapacity } from '../../values/capacity.js';
import type { AssignChoices } from '../api/assignment.js';
import { listOfFaults } from './faults.js';

export interface CapacitySource {
  /** Tables with the capacity columns, whose nodes are found by id. Default: the snapshot's own. */
  cells?: GroupNodes;
  /** Where a node was written, such as `mentors.csv, line 4`, by its row in the snapshot. */
  placeOfNode?: (side: Side, row: number) => string;
}

/** By row. In a symmetric group the right ones are empty. */
export interface NodeCapacities {
  leftMax: Int32Array;
  rightMax: Int32Array;
  /** No more than the node's maximum. */
  rightMin: Int32Array;
  /** The maximum of the right nodes that were given none, if there are any. */
  evenShare: number | null;
}

const BLANK = -1;
const LONGEST_QUOTE = 60;
const CAPACITIES = {
  leftMax: { side: 'left', bound: 'max', purpose: 'the maximum of the left nodes' },
  rightMax: { side: 'right', bound: 'max', purpose: 'the maximum of the right nodes' },
  rightMin: { side: 'right', bound: 'min', purpose: 'the minimum of the right nodes' },
} as const satisfies Record<string, { side: Side; bound: Bound; purpose: string }>;

/** Each node's capacities, from numbers, columns and defaults. Refuses all the cells that are none at once. */
export function capacitiesOf(snapshot: Snapshot, settings: AssignChoices, source: CapacitySource): NodeCapacities {
  const { nodes, model } = snapshot;
  if (!model.bipartite && typeof settings.leftMax === 'number' && settings.leftMax > 1) {
    throw new InputError({
      code: 'bad-capacity',
      problem: `The maximum is ${settings.leftMax}, but within one side each node gets one partner.`,
      fix: 'Leave it out. For more partners, assign again with these pairs excluded.',
    });
  }
  const faults: string[] = [];
  const [leftMax, rightMax, rightMin] = (['leftMax', 'rightMax', 'rightMin'] as const).map((key) => {
    const given = settings[key] ?? BLANK;
    return typeof given === 'number'
      ? new Int32Array(nodes[CAPACITIES[key].side].size).fill(given)
      : readColumn(snapshot, source, key, given, faults);
  });
  if (faults.length > 0) {
    throw new InputError({
      code: 'bad-capacity',
      problem: listOfFaults(faults, 'capacities cannot be used'),
      fix: 'Write each as a whole number in digits, with 0 for no partner, or leave it blank for the default.',
    });
  }

  const [lefts, rights] = [nodes.left.liveRows(), nodes.right.liveRows()];
  for (const row of lefts) if (leftMax[row] === BLANK) leftMax[row] = 1;
  const share = Math.ceil(lefts.reduce((places, row) => places + leftMax[row], 0) / rights.length);
  const evenShare = rights.some((row) => rightMax[row] === BLANK) ? Math.min(share, lefts.length) : null;
  for (const row of rights) {
    if (rightMax[row] === BLANK) rightMax[row] = evenShare!;
    rightMin[row] = Math.min(Math.max(0, rightMin[row]), rightMax[row]);
  }
  return { leftMax, rightMax, rightMin, evenShare };
}

/** The default is an even share, which may be more than a form's answers offer. */
export function noteUnusedCapacities(
  { nodes, model }: Snapshot,
  settings: AssignChoices,
  { cells = nodes }: CapacitySource,
  onNote: OnNote,
): void {
  if (settings.rightMax !== undefined) return;
  const [column] = capacityColumns(cells.right.columns, model.missing);
  if (column === undefined) return;
  onNote({
    level: 'warning',
    code: 'capacity-unused',
    message: `The column ${JSON.stringify(column)} may say how many partners each right node can take, but each gets up to an even share.`,
    fix: 'If it does, name it as the maximum of the right nodes.',
  });
}

function readColumn(
  { nodes, model }: Snapshot,
  { cells = nodes, placeOfNode }: CapacitySource,
  key: keyof typeof CAPACITIES,
  name: string,
  faults: string[],
): Int32Array {
  const { side, bound, purpose } = CAPACITIES[key];
  const [table, own] = [cells[side], nodes[side]];
  const capacities = new Int32Array(own.size).fill(BLANK);
  if (own.liveCount === 0) return capacities;
  const found = requireColumn({ name: `The ${side} side`, columns: table.columns }, name, purpose);
  const column: Column = table.columns.get(found)!;
  const isBlank = blankTest(model.missing);
  const byCode = column.values.map((cell) => (isBlank(cell) ? BLANK : readCapacity(cell, bound)));
  const most = side === 'right' ? Infinity : model.bipartite ? LIMITS.leftMax : 1;

  for (const row of own.liveRows()) {
    const at = table === own ? row : table.rowOf(own.ids[row]);
    const code = at === undefined ? 0 : column.codeAt(at);
    capacities[row] = Math.min(byCode[code], LIMITS.nodesPerGroup);
    if (byCode[code] <= most) continue;
    const text = cellText(column.values[code]).trim();
    const node = `${JSON.stringify(own.ids[row])}${placeOfNode ? ` (${placeOfNode(side, row)})` : ''}`;
    const quoted = JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);
    faults.push(`${node} has ${quoted} in "${found}", which ${faultOf(text, byCode[code], most)}.`);
  }
  return capacities;
}

function faultOf(text: string, value: number, most: number): string {
  if (value > most) return most === 1 ? 'is over 1, the most within one side' : `is past the limit of ${most}`;
  if (/^[-−]\s*\d/.test(text)) return 'is negative';
  return /^\d*[.,]\d+$/.test(text) ? 'is not a whole number' : 'cannot be read as a number of partners';
}
