import { FairQueue } from '../../../core/long-work/fair-queue.js';
import { inSlices } from '../../../core/long-work/steps.js';
import { LIMITS } from '../../../core/limits.js';
import type { Note } from '../../../core/notes.js';
import type { FitRequest } from '../../../loading/fit-nodes.js';
import { readSnapshot } from '../../../loading/read-snapshot.js';
import { runWithPages } from '../../../loading/thread-pages.js';
import { hasAllowances } from '../../../model/allowance-column.js';
import { storedIdNames } from '../../../model/id-names.js';
import { isBipartite } from '../../../model/match-type.js';
import type { Model } from '../../../model/model.js';
import { Snapshot } from '../../../snapshot/snapshot.js';
import { exclusionsNaming } from '../../../store/exclusions.js';
import { getGroup, type GroupRow } from '../../../store/groups.js';
import { streamLivePages } from '../../../store/node-pages.js';
import { placedWithAllowances } from '../../../store/placed-nodes.js';
import type { Sql } from '../../../store/sql.js';
import type { CallOptions } from '../../api/input.js';
import type { Target } from '../context.js';
import { readGroup } from '../read-group.js';
import { fitOfModel } from '../read/model-fit.js';
import { LiveGroup } from './live-group.js';
import { type Answer, answer, type Question, type Subject } from './questions.js';

/** Reads that go through a whole group on the main thread. One for the process, as its event loop is. */
export const scoringReads = new FairQueue(LIMITS.scoringReads);

/** Fitting it takes several searches of the whole group. */
export const BALANCE_NOT_FITTED: Note = {
  level: 'info',
  code: 'balance-not-fitted',
  message: 'These scores leave "balance" out. It shows once the model is saved and a cycle has run.',
};

/**
 * Answers from the group's nodes as they stand. They come under the frozen fit, unless there is a `draft` model or the
 * group's own is not fitted yet: a thread then takes the kept fit, or makes the one that the next cycle would.
 */
export async function ask<Asked extends Question>(
  target: Target,
  { side, owner, as, draft }: Pick<Subject, 'side' | 'owner' | 'as'> & { draft?: Model },
  question: Asked,
  options: CallOptions,
): Promise<Answer<Asked>> {
  const { database, parts, settings, name } = target;
  const { signal } = options;
  signal?.throwIfAborted();
  const group = await getGroup(database, name);
  const id = typeof owner === 'string' ? owner : as;
  const exclusions = id === undefined ? [] : await exclusionsNaming(database, group.id, id);
  const subject: Subject = { group, side, owner, as, exclusions };
  const memoryBytes = settings.memoryBudget * 2 ** 20;

  const underFrozenFit = (): Promise<Answer<Question> | undefined> =>
    readSnapshot(
      group.id,
      { ...parts, database: parts.database.for({ domain: name.domain }) },
      { nodes: 'live', signal },
      async ({ snapshot, pending }) => {
        const hasPending = pending.left.size + pending.right.size > 0;
        const newer = hasPending
          ? [
              await inSlices(
                Snapshot.build(snapshot.model, pending, [], { memoryBytes, today: snapshot.today }),
                signal,
              ),
            ]
          : [];
        return inSlices(answer(new LiveGroup([...newer, snapshot]), subject, question), signal);
      },
    );
  const frozen =
    group.modelIsFitted && !draft ? await scoringReads.run(name.domain, signal, underFrozenFit) : undefined;
  if (frozen) return frozen as Answer<Asked>;

  const model = draft ?? group.model;
  const kept = draft ? undefined : await readGroup(target, (session, now) => fitOfModel(session, now, target.fits));
  if (!kept && model.balance) options.onNote?.(BALANCE_NOT_FITTED);
  const placed = kept && hasAllowances(kept.fitted) ? placedWithAllowances(group.id, kept.keptFitId) : undefined;
  const input = { subject, question, memoryBytes, fitted: kept?.fitted };
  return runWithNodes(target, group, model, 'library/stored/live/answer-task.js', input, options, placed);
}

/** Runs a task on a thread, with the group's live nodes and what it needs to fit this model to them. */
export function runWithNodes<Output>(
  { database, name }: Target,
  group: GroupRow,
  model: Model,
  task: string,
  input: object,
  { signal, onNote }: CallOptions,
  placed?: Sql,
): Promise<Output> {
  const request: FitRequest = {
    model,
    preset: group.preset,
    bipartite: isBipartite(group, model),
    idNames: storedIdNames(model, group.idColumns),
    today: group.today,
  };
  const sides = request.bipartite === false ? (['left'] as const) : (['left', 'right'] as const);
  const pages = (): ReturnType<typeof streamLivePages> =>
    streamLivePages(database.for({ signal }), group.id, sides, placed);
  return runWithPages(task, { ...input, request }, pages, { domain: name.domain, signal, onNote });
}
