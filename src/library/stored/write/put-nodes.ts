import { resolveColumn } from '../../../core/column-name.js';
import { InputError } from '../../../core/errors.js';
import type { Model } from '../../../model/model.js';
import { getGroup } from '../../../store/groups.js';
import { type Cells, cellText } from '../../../core/cell.js';
import type { Side } from '../../../core/node-table.js';
import { normaliseCategory } from '../../../values/category.js';
import type { NodeInput } from '../../api/group.js';
import type { CallOptions } from '../../api/input.js';
import type { ImportReport } from '../../api/records.js';
import { sideOf } from '../../arguments.js';
import { checkedId } from '../../checked-id.js';
import type { Target } from '../context.js';
import { checkTakesRightNodes } from '../../../model/match-type.js';
import { readMetadata } from '../metadata.js';
import { saveNodes } from './save-nodes.js';

const SIDES = ['left', 'right'] as const;

export async function putNodes(
  { database, name }: Target,
  nodes: Iterable<NodeInput> | AsyncIterable<NodeInput>,
  options: CallOptions,
): Promise<ImportReport> {
  const { partition } = (await getGroup(database, name)).model;
  const jsonById = { left: new Map<string, string>(), right: new Map<string, string>() };
  let leftOut = 0;
  for await (const node of nodes) {
    const [id, { cells, json }] = [checkedId(node.referenceId), readMetadata(node.metadata)];
    const side = partition && node.side === undefined ? sideByPartition(cells, partition) : sideOf(node);
    if (side === undefined) leftOut++;
    else if ((jsonById[side].get(id) ?? json) === json) jsonById[side].set(id, json);
    else {
      throw new InputError({
        code: 'duplicate-id',
        problem: `Two ${side} nodes have the id ${JSON.stringify(id)}, with different values.`,
        fix: 'Remove one of them.',
      });
    }
  }
  if (leftOut > 0) {
    options.onNote?.({
      level: 'warning',
      code: 'left-out-by-partition',
      message: `The partition puts ${leftOut} of the nodes on neither side. They are left out.`,
    });
  }

  return database.transaction(async (session) => {
    const group = await getGroup(session, name, 'no key update');
    if (jsonById.right.size > 0) checkTakesRightNodes(group);
    const bySide = SIDES.map((side) => ({ side, count: jsonById[side].size, nodes: jsonById[side] }));
    const saved = await saveNodes(session, { group, created: false }, bySide, options);
    return { created: false, modelChanged: false, ...saved, deleted: 0 };
  });
}

function sideByPartition(cells: Cells, partition: NonNullable<Model['partition']>): Side | undefined {
  const column = resolveColumn(partition.column, [...cells.keys()]);
  const value = column === undefined ? '' : normaliseCategory(cellText(cells.get(column)!));
  return SIDES.find((side) => normaliseCategory(partition[side]) === value);
}
