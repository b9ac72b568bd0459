import { isSameColumn } from '../../../core/column-name.js';
import type { Side } from '../../../core/node-table.js';
import { runWithPages } from '../../../loading/thread-pages.js';
import type { FittedModel } from '../../../model/fit.js';
import { checkTakesRightNodes } from '../../../model/match-type.js';
import type { Model } from '../../../model/model.js';
import { readsColumn } from '../../../model/model-columns.js';
import type { Session } from '../../../store/connection/database.js';
import { ensureGroup, type GroupName, type GroupRow, oweRefit, saveSetup } from '../../../store/groups.js';
import { livePages } from '../../../store/node-pages.js';
import type { ImportOptions } from '../../api/group.js';
import type { ImportReport } from '../../api/records.js';
import { supersedeNodes } from './exclusions.js';
import { setupAfter } from './import-setup.js';
import type { Incoming } from './incoming-nodes.js';
import { placeNodes, type Write } from './place-nodes.js';
import type { PreparedImport } from './prepare-import.js';
import { checkNumbersAreFree, deleteLacking, guardExclusions } from './replace-side.js';
import { settleReturningPeople } from './returning-people.js';
import { saveNodes } from './save-nodes.js';

export interface ImportPlan extends PreparedImport {
  /** Absent if the group's model is to be left alone. */
  model?: Model;
  fitted?: FittedModel;
  /** Whether the model is to be tried on the group once it has the new nodes. */
  triesModel: boolean;
  /** The sides of which most may be deleted. */
  confirmed: Set<Side>;
}

/** All of an import that touches the database, within the caller's transaction. */
export async function writeImport(
  session: Session,
  name: GroupName,
  plan: ImportPlan,
  options: ImportOptions,
): Promise<ImportReport> {
  const { model, parts, sides } = plan;
  const { group: before, created } = await ensureGroup(session, name);
  if (sides.includes('right')) checkTakesRightNodes(before, model);
  if (!options.replace) await checkNumbersAreFree(session, before, parts);

  const group = { ...before, ...(await setupAfter(session, before, plan, options)) };
  const needsFit = await saveSetup(session, before, group);
  const writes: Write[] = [];
  for (const write of await placeNodes(session, group, parts)) {
    writes.push(await settleReturningPeople(session, group.id, write, options));
  }

  const checkExclusions = options.replace ? await guardExclusions(session, group, before, parts) : undefined;
  let deleted = await supersedeNodes(session, group, writes);
  for (const side of options.replace ? sides : []) {
    deleted += await deleteLacking(session, group, side, writes, plan.confirmed.has(side));
  }
  const saved = await saveNodes(session, { group, created }, writes, options);
  await checkExclusions?.();

  if (plan.triesModel || plan.isAmbiguous) await tryModelOnStored(session, group, plan, options);
  if (plan.needsRefit) await oweRefit(session, group.id);
  if (plan.fitted && (saved.added > 0 || options.replace)) noteLackingColumns(plan.fitted, parts, options);
  noteChangesOfSide(writes, options);
  const modelChanged = needsFit && !created && (model !== undefined || options.preset !== undefined);
  return { created, modelChanged, ...saved, deleted };
}

/** It names no domain, and so waits for no thread while it holds a connection. */
function tryModelOnStored(
  session: Session,
  group: GroupRow,
  { sides, triesModel }: ImportPlan,
  { strict, signal, onNote }: ImportOptions,
): Promise<void> {
  const trial = { ...group, strict, triesModel, givesRight: sides.includes('right') };
  const pages = (): ReturnType<typeof livePages> => livePages(session, group.id, ['left', 'right']);
  return runWithPages('library/stored/write/try-model.js', trial, pages, { signal, onNote });
}

function noteChangesOfSide(writes: Write[], { onNote }: ImportOptions): void {
  const moved = writes
    .filter(({ side, part }) => part.side !== side && part.side !== 'neither')
    .flatMap(({ ids }) => ids);
  if (moved.length === 0) return;
  const message = `${moved.length} of the nodes, such as ${JSON.stringify(moved[0])}, have a new role, and so change sides.`;
  onNote?.({ level: 'info', code: 'sides-changed', message });
}

function noteLackingColumns(fitted: FittedModel, parts: Incoming[], { onNote, replace }: ImportOptions): void {
  for (const { side, ids, columns, idsFrom } of parts) {
    if (side === 'neither' || ids.length === 0 || idsFrom === 'records') continue;
    const derived = fitted.computed?.[side].derived.map(({ name }) => name) ?? [];
    for (const name of fitted.columns[side].filter(readsColumn(fitted))) {
      if ([...columns, ...derived].some((given) => isSameColumn(given, name))) continue;
      onNote?.({
        level: 'warning',
        code: 'column-not-given',
        message: `The ${side} table has no column "${name}", which the model reads, so its ${replace ? '' : 'new '}nodes have no value there.`,
      });
    }
  }
}
