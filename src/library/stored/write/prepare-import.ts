import type { Side } from '../../../core/node-table.js';
import type { ReadOptions } from '../../../core/read-options.js';
import { checkIncoming } from '../../../model/check-values.js';
import type { FittedModel } from '../../../model/fit.js';
import { nodesFromTables, nodeTable } from '../../../model/nodes-from-tables.js';
import type { TableOptions } from '../../../model/table-parts.js';
import { reportCells } from '../../../snapshot/report-cells.js';
import { Snapshot } from '../../../snapshot/snapshot.js';
import type { CallOptions, Source } from '../../api/input.js';
import { checkSidesSuitModel, ignoreNote } from '../../arguments.js';
import { readSides } from '../../sources.js';
import { type Incoming, incomingOf } from './incoming-nodes.js';
import { ambiguityOf, type Trial, tryModel } from './try-model.js';

/** All that preparing needs to know. It is plain data, so that a thread can be given it. */
export interface ImportRequest extends TableOptions, Omit<Trial, 'givesRight' | 'idColumns'> {
  read: ReadOptions;
  /** The group's fit, if that is of `model`. */
  fitted?: FittedModel;
  /** Whether `model` is to be tried on these nodes, since they are all that the group will have. */
  triesModel: boolean;
}

export interface PreparedImport {
  parts: Incoming[];
  sides: Side[];
  /** The nodes settle a spelling that the group's fit left open. */
  needsRefit: boolean;
  /** There is no fit to go by, and the nodes alone can be read in two ways. The stored ones may settle that. */
  isAmbiguous: boolean;
}

/** Reads tables as nodes and checks their values, with no database, so that what a cycle would refuse is never stored. */
export async function prepareImport(
  sources: Partial<Record<Side, Source>>,
  request: ImportRequest,
  call: CallOptions,
): Promise<PreparedImport> {
  const { model, fitted, strict, memoryBytes } = request;
  const { onNote = ignoreNote } = call;
  const tables = await readSides(sources, { ...request.read, ...call });
  const { nodes, sides, parts } = nodesFromTables(tables, model, onNote, request);
  checkSidesSuitModel(sides, model);

  // A table without roles updates nodes of either side.
  const checked = sides.length > 0 ? nodes : { left: nodeTable(parts[0]), right: nodeTable(parts[0]) };
  const { needsRefit } = checkIncoming(model, fitted, checked);
  const idColumns = Object.fromEntries(parts.flatMap(({ side, idColumn }) => (idColumn ? [[side, idColumn]] : [])));
  const trial = {
    ...request,
    idColumns: { ...request.stored?.idColumns, ...idColumns },
    givesRight: sides.includes('right'),
  };
  if (request.triesModel) tryModel(trial, nodes, onNote);
  else if (fitted) reportCells(new Snapshot(fitted, checked, [], { memoryBytes }), { strict, onNote });
  const isAmbiguous = !fitted && !request.triesModel && ambiguityOf(trial, checked) !== undefined;
  return { parts: parts.map(incomingOf), sides, needsRefit, isAmbiguous };
}
