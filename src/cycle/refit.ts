import { InputError } from '../core/errors.js';
import type { Note } from '../core/notes.js';
import { fitGroup } from '../loading/fit-group.js';
import { storedFit } from '../loading/fit-task.js';
import { loadNodes, wantedBy } from '../loading/load-nodes.js';
import { fetchWhole, loadFit } from '../loading/loaded-group.js';
import { takenPages } from '../loading/source.js';
import { inSlices } from '../core/long-work/steps.js';
import { inferFields } from '../model/infer.js';
import type { SettledModel } from '../model/settle-model.js';
import type { Claim } from '../store/cycle/claim.js';
import { readInference } from '../store/groups.js';
import { balanced, type FittedGroup, frozenWithAllowances } from './balance.js';
import type { Cycle } from './cycle.js';
import { withoutErasedValues } from './forget-values.js';
import type { CyclePlan } from './plan-cycle.js';
import { restoreFit } from './restore-fit.js';

/** Loads the claimed nodes, and infers and fits the group's model to them. */
export async function refit(
  cycle: Cycle<Claim>,
  { bipartite, because, kept: keptFit }: Extract<CyclePlan, { kind: 'refit' }>,
  strict?: boolean,
): Promise<FittedGroup> {
  if (because === 'kept') return restoreFit(cycle, keptFit!);
  const onNote = cycle.supervisor.note;
  try {
    const fitted = await fitGroup(cycle, { bipartite, strict, onThread: cycle.parts.fitsOnThread ?? false, onNote });
    return await balanced(cycle, fitted);
  } catch (error) {
    // Nobody asked for this refit, and a value written by SQL must not stop a group.
    if (because === 'asked' || strict || !(error instanceof InputError)) throw error;
    if (keptFit) {
      onNote(refitPutOff(error));
      return restoreFit(cycle, keptFit);
    }
    const stored = await lastFit(cycle);
    const last = cycle.state.isErasing ? await withoutErasedValues(cycle, stored) : stored;
    const isOldInference = because === 'upgrade' && !cycle.state.model.fields;
    const kept = isOldInference ? await withoutLeftOutColumns(cycle, last) : last;
    // A fit with no fields would score every pair 1.
    const staysFlat = kept.fields.length === 0 && (isOldInference || error.code === 'nothing-to-score');
    if (staysFlat && because !== 'erasure') throw error;
    onNote(refitPutOff(error));
    const { encode } = await fetchWhole(cycle, 'claimed', { model: kept.fitted, hash: cycle.state.fitHash! });
    return frozenWithAllowances(await inSlices(encode, cycle.signal), storedFit(kept));
  }
}

function refitPutOff({ problem, fix }: InputError): Note {
  const message = `The group keeps its last fit, since a new one failed. ${problem}`;
  return { level: 'warning', code: 'refit-put-off', message, fix };
}

async function lastFit(cycle: Cycle): Promise<SettledModel> {
  const { groupId, fitHash } = cycle.state;
  const { fields, reasons } = (await cycle.fetch((session) => readInference(session, groupId)))!;
  return { fields, reasons, fitted: await loadFit(cycle, fitHash!) };
}

/** An earlier release inferred fields from columns that are left out today, such as those of sex or belief. */
async function withoutLeftOutColumns(cycle: Cycle, { fields, reasons, fitted }: SettledModel): Promise<SettledModel> {
  const { model, preset } = cycle.state;
  const { nodes } = await loadNodes(takenPages(cycle, { moment: 'claimed' }), wantedBy(fitted), cycle.signal);
  const today = inferFields(nodes, { preset, model, bipartite: fitted.bipartite }).reasons;
  const leftOut = new Map(today.filter(({ used }) => !used).map((reason) => [reason.column, reason]));
  const isKept = (_: unknown, index: number): boolean =>
    !fitted.fields[index].column.every((name) => leftOut.has(name));
  return {
    fields: fields.filter(isKept),
    reasons: reasons.map((reason) => leftOut.get(reason.column) ?? reason),
    fitted: { ...fitted, fields: fitted.fields.filter(isKept) },
  };
}
