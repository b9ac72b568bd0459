// The nodes that an assignment's rows name, with their values as they stand.
import { isSameColumn } from '../../../core/column-name.js';
import { inSlices, type Steps } from '../../../core/long-work/steps.js';
import { type GroupNodes, NodeTable, type Side } from '../../../core/node-table.js';
import { loadNodes } from '../../../loading/load-nodes.js';
import { partnerSideOf } from '../../../model/match-type.js';
import type { Session } from '../../../store/connection/database.js';
import type { GroupRow } from '../../../store/groups.js';
import { livePages, namedPages } from '../../../store/node-pages.js';
import type { AssignmentRow } from '../../api/assignment.js';
import type { ShownAssignment } from '../../results/assignment-rows.js';
import { wantedColumns } from '../../results/node-columns.js';
import type { Target } from '../context.js';
import { readGroup } from '../read-group.js';
import { addValues } from '../read/node-values.js';

const SIDES = ['left', 'right'] as const;

export async function showAll(
  session: Session,
  group: GroupRow,
  { bipartite }: { bipartite: boolean },
  rows: AssignmentRow[],
  wanted: readonly string[] | 'all',
): Promise<ShownAssignment> {
  const nodes = await inSlices(nodesIn(rows, bipartite));
  for (const side of wanted.length === 0 ? [] : bipartite ? SIDES : (['left'] as const))
    await addValues(session, { group, side, table: nodes[side] }, wanted);
  return shown(group, bipartite, rows, nodes);
}

/** It reads only the page's nodes, and so cannot know a side's columns: one that they lack is blank. */
export async function showPage(
  session: Session,
  group: GroupRow,
  { bipartite }: { bipartite: boolean },
  rows: AssignmentRow[],
  wanted: readonly string[],
): Promise<ShownAssignment> {
  const named = await inSlices(nodesIn(rows, bipartite));
  const keys = SIDES.flatMap((side) => named[side].ids.map((id) => ({ side, id })));
  const isRead = (column: string): boolean => wanted.some((name) => isSameColumn(name, column));
  const { nodes } = await loadNodes(namedPages(session, group.id, keys), { bipartite, isRead });
  for (const table of Object.values(nodes))
    for (const name of wanted)
      if (![...table.columns.keys()].some((read) => isSameColumn(read, name))) table.column(name);
  return shown(group, bipartite, rows, nodes);
}

/** Asked before a run, so that a misspelt name does not fail a call that has already published. */
export async function checkColumnsExist(target: Target, wanted: readonly string[]): Promise<void> {
  if (wanted.length === 0) return;
  await readGroup(target, async (session, group) => {
    const { nodes, columns } = await loadNodes(livePages(session, group.id, SIDES), {
      bipartite: true,
      isRead: () => false,
    });
    for (const side of SIDES) for (const { name } of columns[side]) nodes[side].column(name);
    wantedColumns(
      wanted,
      SIDES.map((side) => ({ table: nodes[side], idColumn: group.idColumns[side] })),
    );
  });
}

function* nodesIn(rows: AssignmentRow[], bipartite: boolean): Steps<GroupNodes> {
  const nodes = { left: new NodeTable(), right: new NodeTable() };
  const add = (side: Side, id: string): unknown => nodes[side].rowOf(id) ?? nodes[side].append(id);
  for (const [at, { referenceId, matchedReferenceId }] of rows.entries()) {
    add('left', referenceId);
    if (matchedReferenceId !== null) add(partnerSideOf('left', bipartite), matchedReferenceId);
    if (at % 1000 === 0) yield;
  }
  return nodes;
}

function shown({ idColumns }: GroupRow, bipartite: boolean, rows: AssignmentRow[], nodes: GroupNodes): ShownAssignment {
  const owners = { table: nodes.left, idColumn: idColumns.left };
  return { rows, owners, partners: bipartite ? { table: nodes.right, idColumn: idColumns.right } : owners };
}
