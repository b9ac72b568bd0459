import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../../core/errors.js';
import type { Side } from '../../../core/node-table.js';
import { turnedRound } from '../../../core/exclusion.js';
import { hasAllowances } from '../../../model/allowance-column.js';
import { isBipartite } from '../../../model/match-type.js';
import type { Model } from '../../../model/model.js';
import type { Session } from '../../../store/connection/database.js';
import { exclusionsNaming } from '../../../store/exclusions.js';
import type { GroupRow } from '../../../store/groups.js';
import { movesNodes, placedUnder, placedWithAllowances, sampleNodes } from '../../../store/placed-nodes.js';
import type { Sql } from '../../../store/sql.js';
import type { CallOptions } from '../../api/input.js';
import type { ModelTrial, TrialOptions, TriedList } from '../../api/trials.js';
import { checkSideHasLists, sideOf, wholeNumber } from '../../arguments.js';
import type { Target } from '../context.js';
import { BALANCE_NOT_FITTED, runWithNodes } from '../live/ask.js';
import { readGroup } from '../read-group.js';
import { fitOfModel } from '../read/model-fit.js';
import { checkSuitsNodes } from '../write/set-model.js';
import type { TopTensInput } from './top-tens-task.js';

const DEFAULT_SAMPLE = 200;
const LARGEST_SAMPLE = 1000;

type Owners = TopTensInput['owners'];

/** Stores nothing, and refuses what saving the model would. */
export async function runTrial(target: Target, draft: Model, options: TrialOptions): Promise<ModelTrial> {
  const [side, { sample = DEFAULT_SAMPLE, signal }] = [sideOf(options), options];
  wholeNumber('sample', sample, LARGEST_SAMPLE);
  const { group, fit, nodes, owners } = await readGroup(target, async (session, group) => {
    checkSideHasLists(side, isBipartite(group, draft) ?? true);
    await checkSuitsNodes(session, { ...group, model: draft }, placedUnder(group, draft));
    return {
      group,
      fit: await fitOfModel(session, group, target.fits),
      ...(await drawOwners(session, group, draft, side, sample)),
    };
  });
  if (nodes === 0) return summed(side, nodes, []);

  const topTens = (
    model: Model,
    input: Pick<TopTensInput, 'owners' | 'fitted'>,
    call: CallOptions,
    placed?: Sql,
  ): Promise<string[][]> => {
    const shared = { group, memoryBytes: target.settings.memoryBudget * 2 ** 20 };
    const task = 'library/stored/trial/top-tens-task.js';
    return runWithNodes(target, group, model, task, { ...shared, ...input }, call, placed);
  };
  const keepsFit = fit !== undefined && isDeepStrictEqual(whatIsFitted(draft), whatIsFitted(group.model));
  // Fitting allowances takes several searches of the whole group. Without them in both lists, the two can be compared.
  const leavesBalanceOut = !keepsFit && Boolean(draft.balance);
  if (leavesBalanceOut) options.onNote?.(BALANCE_NOT_FITTED);
  const balanced = fit && hasAllowances(fit.fitted) && !leavesBalanceOut;

  const after = keepsFit
    ? undefined
    : await topTens(draft, { owners: owners.after }, options, placedUnder(group, draft));
  const before = await topTens(
    group.model,
    { owners: owners.before, fitted: fit?.fitted },
    { signal },
    balanced ? placedWithAllowances(group.id, fit.keptFitId) : undefined,
  ).catch((error: unknown): string[][] => {
    // A model that cannot be fitted makes no lists, and trying another is the way out.
    if (fit || !(error instanceof InputError)) throw error;
    return owners.before.map(() => []);
  });
  return summed(
    side,
    nodes,
    owners.after.map(({ owner }, at) => compared(owner, before[at], (after ?? before)[at])),
  );
}

/** A change of any other key keeps the fit. */
function whatIsFitted(model: Model): Model {
  return { ...model, id: undefined, assign: undefined, sideNames: undefined };
}

/** The same nodes twice: where they stand, and where the draft would put them. */
async function drawOwners(
  session: Session,
  group: GroupRow,
  draft: Model,
  side: Side,
  sample: number,
): Promise<{ nodes: number; owners: { before: Owners; after: Owners } }> {
  const drawn = await sampleNodes(session, placedUnder(group, draft), side, sample);
  const owners: { before: Owners; after: Owners } = { before: [], after: [] };
  for (const { id, storedSide } of drawn) {
    const exclusions = await exclusionsNaming(session, group.id, id);
    // An exclusion turns round when its nodes change sides.
    const turned = movesNodes(group, draft)
      ? exclusions.map(([one, other, from = 'both']) => [other, one, turnedRound(from)] as const)
      : [];
    owners.before.push({ owner: id, side: storedSide, exclusions });
    owners.after.push({ owner: id, side, exclusions: [...exclusions, ...turned] });
  }
  return { nodes: drawn[0]?.of ?? 0, owners };
}

function compared(referenceId: string, before: string[], after: string[]): TriedList {
  const kept = before.length === 0 ? null : before.filter((id) => after.includes(id)).length / before.length;
  return { referenceId, before, after, kept };
}

function summed(side: Side, nodes: number, lists: TriedList[]): ModelTrial {
  const shares = lists.flatMap(({ kept }) => kept ?? []);
  const likeness = ({ kept, after }: TriedList): number => kept ?? (after.length > 0 ? 0 : 1);
  return {
    side,
    sampled: lists.length,
    nodes,
    emptyBefore: lists.length - shares.length,
    emptyAfter: lists.filter(({ after }) => after.length === 0).length,
    topTenKept: shares.length === 0 ? null : shares.reduce((sum, share) => sum + share) / shares.length,
    lists: lists.toSorted((a, b) => likeness(a) - likeness(b)),
  };
}
