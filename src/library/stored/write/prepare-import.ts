import { resolveColumn } from '../../../core/column-name.js';
import { isDeepStrictEqual } from 'node:util';
import type { FittedModel } from '../../../model/fit.js';
import type { Model } from '../../../model/model.js';
import { nodesFromTables, type NodesOfTables } from '../../../model/nodes-from-tables.js';
import { settleModel } from '../../../model/settle-model.js';
import type { OnNote } from '../../../core/notes.js';
import { reportCells } from '../../../snapshot/report-cells.js';
import { Snapshot } from '../../../snapshot/snapshot.js';
import type { GroupRow } from '../../../store/groups.js';
import { loadNodes } from '../../../loading/load-nodes.js';
import { livePages } from '../../../store/node-pages.js';
import { type GroupNodes, NodeTable, type Side } from '../../../core/node-table.js';
import type { Table } from '../../../core/table.js';
import type { ImportOptions } from '../../api/group.js';
import { checkSidesSuitModel, ignoreNote } from '../../arguments.js';
import type { Target } from '../context.js';
import { checkTakesRightNodes, isBipartite } from '../../../model/match-type.js';
import { readGroup } from '../read-group.js';
import { readsColumn } from '../../../model/model-columns.js';

interface Request {
  /** Absent if the import makes the group. */
  before?: GroupRow;
  model: Model;
  tables: Partial<Record<Side, Table>>;
}

/** Turns tables into nodes, and tries the model on them, so that what a cycle would refuse is never stored. */
export async function prepareImport(target: Target, request: Request, options: ImportOptions): Promise<NodesOfTables> {
  const { before, model } = request;
  const { strict, preset, onNote = ignoreNote } = options;
  const input = identify(request, onNote);
  if (before && input.sides.includes('right')) checkTakesRightNodes(before, model);
  checkSidesSuitModel(input.sides, model);

  const isNewModel =
    !before ||
    (preset ?? before.preset) !== before.preset ||
    !isDeepStrictEqual({ ...model, id: 0 }, { ...before.model, id: 0 });
  let fitted = isNewModel ? undefined : await readGroup(target, (session, group) => target.fits.of(session, group));
  if (isNewModel || (strict && !before.modelIsFitted)) fitted = await fitAsAfterImport(target, request, input, options);
  if (fitted) {
    noteLackingColumns(fitted, input, onNote);
    reportCells(new Snapshot(fitted, input.nodes, []), { strict, onNote });
  }
  return input;
}

function noteLackingColumns(fitted: FittedModel, { nodes, sides }: NodesOfTables, onNote: OnNote): void {
  for (const side of sides.filter((given) => nodes[given].size > 0)) {
    const given = [...nodes[side].columns.keys()];
    for (const name of fitted.columns[side].filter(readsColumn(fitted))) {
      if (resolveColumn(name, given) !== undefined) continue;
      onNote({
        level: 'warning',
        code: 'column-not-given',
        message: `The ${side} table has no column "${name}", which the model reads. An import replaces all of a node's values, so its nodes will have none there.`,
      });
    }
  }
}

/** A side's id column is remembered, since a small file of updates may have other columns whose values are unique. */
function identify({ before, model, tables }: Request, onNote: OnNote): NodesOfTables {
  const withId = (side: Side): Model => {
    const [table, remembered] = [tables[side], before?.idColumns[side]];
    const isThere =
      table && remembered !== undefined && resolveColumn(remembered, [...table.columns.keys()]) !== undefined;
    return model.id === undefined && isThere ? { ...model, id: remembered } : model;
  };
  if (!tables.left || !tables.right || model.partition) {
    return nodesFromTables(tables, withId(tables.left ? 'left' : 'right'), onNote);
  }
  const left = nodesFromTables({ left: tables.left }, withId('left'), onNote);
  const right = nodesFromTables({ right: tables.right }, withId('right'), onNote);
  return {
    nodes: { left: left.nodes.left, right: right.nodes.right },
    sides: ['left', 'right'],
    idColumns: { ...left.idColumns, ...right.idColumns },
  };
}

async function fitAsAfterImport(
  target: Target,
  { before, model }: Request,
  input: NodesOfTables,
  options: ImportOptions,
): Promise<FittedModel> {
  const nodes = before ? await mergedWithStored(target, input, options) : input.nodes;
  const hasRight = input.sides.includes('right') || nodes.right.size > 0;
  const bipartite = (before && isBipartite(before, model)) ?? (hasRight || model.matchType === 'bipartite');
  const sideIsToCome = nodes.left.size === 0 || (bipartite && !hasRight);
  return settleModel(model, bipartite ? nodes : { ...nodes, right: new NodeTable() }, {
    preset: options.preset ?? before?.preset,
    bipartite,
    lackingColumn: sideIsToCome ? 'warning' : 'error',
    strict: options.strict,
    // With one side of two, inference would tell of choices that the cycle will not make.
    onNote: sideIsToCome ? ignoreNote : (options.onNote ?? ignoreNote),
  }).fitted;
}

function mergedWithStored(
  target: Target,
  input: NodesOfTables,
  { replace, signal }: ImportOptions,
): Promise<GroupNodes> {
  return readGroup(target, async (session, group) => {
    const merged = { ...input.nodes };
    for (const side of ['left', 'right'] as const) {
      if (replace && input.sides.includes(side)) continue;
      const loaded = await loadNodes(
        livePages(session, group.id, [side]),
        { bipartite: true, isRead: () => true },
        signal,
      );
      const [stored, given] = [loaded.nodes[side], input.nodes[side]];
      if (stored.size === 0) continue;
      for (const name of given.columns.keys()) stored.column(name);
      given.ids.forEach((id, row) => stored.put(id, given.cellsOf(row)));
      merged[side] = stored;
    }
    return merged;
  });
}
