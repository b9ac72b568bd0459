import { InputError } from '../../../core/errors.js';
import type { Model } from '../../../model/model.js';
import type { NodesOfTables } from '../../../model/nodes-from-tables.js';
import type { Session } from '../../../store/connection/database.js';
import { ensureGroup, findGroup, type GroupRow, saveSetup } from '../../../store/groups.js';
import { hasNodes, idsLackingFrom } from '../../../store/read-nodes.js';
import { deleteNodes } from '../../../store/write-nodes.js';
import type { NodeTable, Side } from '../../../core/node-table.js';
import type { ImportOptions } from '../../api/group.js';
import type { ImportReport } from '../../api/records.js';
import { givenModel } from '../../given-model.js';
import { readSides } from '../../sources.js';
import type { Target } from '../context.js';
import { checkTakesRightNodes } from '../../../model/match-type.js';
import { nodesAsJson } from './nodes-as-json.js';
import { prepareImport } from './prepare-import.js';
import { saveNodes } from './save-nodes.js';

interface Loss {
  side: Side;
  deleting: number;
  of: number;
}

interface Import extends NodesOfTables {
  /** Absent if the group's model is to be left alone. */
  model?: Model;
}

/** Rolls the transaction back, since a person is not to be waited for inside one. */
class NeedsConfirmation extends Error {
  constructor(readonly loss: Loss) {
    super();
  }
}

export async function importTables(target: Target, options: ImportOptions): Promise<ImportReport> {
  if (options.left === undefined && options.right === undefined) {
    throw new InputError({
      code: 'bad-argument',
      problem: 'There is nothing to import.',
      fix: 'Give `left`, `right` or both.',
    });
  }
  const before = await findGroup(target.database, target.name);
  const model = await givenModel(options, before?.model);
  const input = await prepareImport(target, { before, model, tables: await readSides(options, options) }, options);
  const planned = { ...input, model: model === before?.model ? undefined : model };

  const confirmed = new Set<Side>();
  for (;;) {
    try {
      return await target.database.transaction((session) => write(session, target, planned, options, confirmed));
    } catch (error) {
      if (!(error instanceof NeedsConfirmation)) throw error;
      if (!(await options.confirm?.(error.loss))) throw refusal(error.loss);
      confirmed.add(error.loss.side);
    }
  }
}

async function write(
  session: Session,
  { name }: Target,
  { model, nodes, sides, idColumns }: Import,
  options: ImportOptions,
  confirmed: Set<Side>,
): Promise<ImportReport> {
  const { group, created } = await ensureGroup(session, name);
  if (sides.includes('right')) checkTakesRightNodes(group, model);

  let deleted = 0;
  for (const side of sides) {
    if (options.replace) deleted += await deleteLacking(session, group, side, nodes[side], confirmed.has(side));
    else if (idColumns[side] === undefined && nodes[side].size > 0) await checkSideIsEmpty(session, group, side);
  }

  const needsFit = await saveSetup(session, group, {
    model: model ?? group.model,
    preset: options.preset ?? group.preset,
    idColumns: { ...group.idColumns, ...Object.fromEntries(sides.map((side) => [side, idColumns[side]])) },
    hasRightFile: group.hasRightFile || (sides.includes('right') && !group.bipartite),
  });
  const bySide = sides.map((side) => ({ side, count: nodes[side].size, nodes: nodesAsJson(nodes[side]) }));
  const saved = await saveNodes(session, { group, created }, bySide, options);
  const modelChanged = needsFit && !created && (model !== undefined || options.preset !== undefined);
  return { created, modelChanged, ...saved, deleted };
}

async function deleteLacking(
  session: Session,
  group: GroupRow,
  side: Side,
  table: NodeTable,
  confirmed: boolean,
): Promise<number> {
  const { lacking, stored } = await idsLackingFrom(session, group.id, side, table);
  if (!confirmed && lacking.length > stored / 2)
    throw new NeedsConfirmation({ side, deleting: lacking.length, of: stored });
  return (await deleteNodes(session, group.id, side, lacking)).length;
}

async function checkSideIsEmpty(session: Session, group: GroupRow, side: Side): Promise<void> {
  if (!(await hasNodes(session, group.id, side))) return;
  throw new InputError({
    code: 'id-column-needed',
    problem: `The table has no id column, so its rows are numbered from 1, and could overwrite the ${side} nodes of ${JSON.stringify(group.name)}.`,
    fix: 'Name a column of unique values as the id, or replace those nodes.',
  });
}

function refusal({ side, deleting, of }: Loss): InputError {
  return new InputError({
    code: 'not-confirmed',
    problem: `Replacing would delete ${deleting} of the ${of} ${side} nodes, and that was not confirmed. Nothing was changed.`,
    fix: 'If it is what you want, confirm it.',
  });
}
