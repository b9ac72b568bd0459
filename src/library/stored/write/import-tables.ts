import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../../core/errors.js';
import type { Side } from '../../../core/node-table.js';
import type { Model } from '../../../model/model.js';
import { findGroup, type GroupRow } from '../../../store/groups.js';
import { sidesWithNodes } from '../../../store/stored-ids.js';
import type { ImportOptions } from '../../api/group.js';
import type { NamedBytes } from '../../api/input.js';
import type { ImportPreview } from '../../api/imports.js';
import type { ImportReport } from '../../api/records.js';
import { duplicatesOf } from '../../arguments.js';
import { givenModel } from '../../given-model.js';
import type { Target } from '../context.js';
import { currentFit } from './current-fit.js';
import { dryRun } from './dry-run.js';
import { type ImportRequest, prepareImport } from './prepare-import.js';
import { prepareOnThread } from './prepare-on-thread.js';
import { NeedsConfirmation } from './replace-side.js';
import { writeImport } from './write-import.js';

/** The one way in for many nodes, whether they come as tables or as records. */
export async function importTables(target: Target, options: ImportOptions): Promise<ImportReport | ImportPreview> {
  const [database, name] = [target.database.for({ signal: options.signal }), target.name];
  const { left, right, replace, strict, encoding, header, sheet, rightSheet, signal, onNote, onProgress } = options;
  if (left === undefined && right === undefined) {
    throw new InputError({
      code: 'bad-argument',
      problem: 'There is nothing to import.',
      fix: 'Give `left`, `right` or both.',
    });
  }
  const before = await findGroup(database, name);
  const model = await givenModel(withIdOfSide(options, before), before?.model);
  const preset = options.preset ?? before?.preset;
  const isNewModel = !before || preset !== before.preset || !isSameModel(model, before.model);
  const triesModel = isNewModel || (!!strict && !before.modelIsFitted);
  const stored = {
    idColumns: before?.idColumns ?? {},
    sidesWithNodes: before ? await sidesWithNodes(database, before.id) : [],
    replace,
  };
  const request: ImportRequest = {
    read: { encoding, header, sheet, rightSheet },
    model,
    preset,
    strict,
    duplicates: duplicatesOf(options),
    stored,
    hasRightFile: before?.hasRightFile ?? false,
    bipartite: before?.restoredBipartite ?? before?.bipartite ?? null,
    fitted: isNewModel ? undefined : await currentFit(target, before),
    triesModel: triesModel && stored.sidesWithNodes.length === 0,
  };
  const prepared = options.onThread
    ? await prepareOnThread(target, { left, right } as Record<Side, NamedBytes>, request, options)
    : await prepareImport({ left, right }, request, { signal, onNote, onProgress });

  const plan = {
    ...prepared,
    model: model === before?.model ? undefined : model,
    fitted: request.fitted,
    triesModel: triesModel && !request.triesModel,
    confirmed: new Set<Side>(),
  };
  for (;;) {
    try {
      return await database.transaction((session) => {
        const write = (): Promise<ImportReport> => writeImport(session, name, plan, options);
        return options.dryRun ? dryRun(session, name, write) : write();
      });
    } catch (error) {
      if (!(error instanceof NeedsConfirmation)) throw error;
      if (options.dryRun) onNote?.(error.warning());
      else if (!(await options.confirm?.(error.loss))) throw error.refusal();
      plan.confirmed.add(error.loss.side);
    }
  }
}

/** These keys play no part in a fit. The trigger `raise_model_version` passes over the same ones. */
function isSameModel(a: Model, b: Model): boolean {
  const unfitted = { id: 0, sideNames: 0, assign: 0 };
  return isDeepStrictEqual({ ...a, ...unfitted }, { ...b, ...unfitted });
}

/** An id column that is named for one table says nothing of a side that has its own. */
function withIdOfSide(options: ImportOptions, group: GroupRow | undefined): ImportOptions {
  const { left, right, rightSheet, overrides } = options;
  const id = overrides?.id;
  if (!group || group.model.partition || typeof id !== 'string') return options;
  const [side, other]: Side[] = left === undefined ? ['right', 'left'] : ['left', 'right'];
  const isAlone = left === undefined || (right ?? rightSheet) === undefined;
  const isApart = isAlone && (group.idColumns[other] ?? id) !== id;
  return isApart ? { ...options, overrides: { ...overrides, id: { [side]: id } } } : options;
}
