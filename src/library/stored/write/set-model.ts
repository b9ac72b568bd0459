import { Column } from '../../../core/column.js';
import { columnKey } from '../../../core/column-name.js';
import { InputError } from '../../../core/errors.js';
import { NodeTable, type Side } from '../../../core/node-table.js';
import { fitModel } from '../../../model/fit.js';
import { storedIdNames } from '../../../model/id-names.js';
import { isBipartite } from '../../../model/match-type.js';
import type { Model } from '../../../model/model.js';
import { namedColumns } from '../../../model/model-columns.js';
import type { Session } from '../../../store/connection/database.js';
import { ensureGroup, getGroup, type GroupRow, saveSetup } from '../../../store/groups.js';
import type { Sql } from '../../../store/sql.js';
import { columnsOfSide, sidesWithNodes } from '../../../store/stored-ids.js';
import type { Group } from '../../api/group.js';
import type { Target } from '../context.js';

export function setModel(
  { database, name }: Target,
  model: Model,
  check: Parameters<Group['setModelIf']>[1],
): ReturnType<Group['setModelIf']> {
  return database.transaction(async (session) => {
    const { group, created } = await ensureGroup(session, name);
    check(created ? undefined : group);
    const modelChanged = (await saveSetup(session, group, { model })) && !created;
    // By now a new partition has put the nodes on their sides.
    if (modelChanged) await checkSuitsNodes(session, { ...group, model });
    return { created, modelChanged, stored: await getGroup(session, name) };
  });
}

/** Needs only the names of the columns, so that no node is loaded. */
export async function checkSuitsNodes(session: Session, group: GroupRow, placed?: Sql): Promise<void> {
  const { model } = group;
  const named = namedColumns(model);
  if (named.length === 0 || (await sidesWithNodes(session, group.id)).length === 0) return;
  const [left, right] = [
    await columnsOfSide(session, group.id, 'left', placed),
    await columnsOfSide(session, group.id, 'right', placed),
  ];
  if (model.partition && !left && !right) {
    const { column, left: one, right: other } = model.partition;
    throw new InputError({
      code: 'bad-partition',
      problem: `No node has "${one}" or "${other}" in a column "${column}", so the partition would leave all of them out.`,
      fix: 'Give "partition" a column that the nodes have, and the values that it holds.',
    });
  }
  // A side that has no nodes yet may come with any column.
  const header = (side: Side, filled: string[] | undefined): NodeTable => {
    const names = new Map(
      [...(group.blankColumns[side] ?? []), ...(filled ?? named)].map((key) => [columnKey(key), key]),
    );
    return new NodeTable([''], new Map(Array.from(names.values(), (key) => [key, new Column()])));
  };
  fitModel(
    { fields: [], ...model },
    { left: header('left', left), right: header('right', right) },
    {
      bipartite: isBipartite(group) ?? right !== undefined,
      lackingColumn: 'error',
      idNames: storedIdNames(model, group.idColumns),
    },
  );
}
