import { InputError } from '../../../core/errors.js';
import { hasOutgrownFit } from '../../../cycle/plan-cycle.js';
import { checkNodeCount } from '../../../loading/check-size.js';
import { runWithPages } from '../../../loading/thread-pages.js';
import { storedIdNames } from '../../../model/id-names.js';
import { isBipartite } from '../../../model/match-type.js';
import { type AssignmentToStore, runLost } from '../../../store/assignment/publish.js';
import {
  countNodes,
  exclusionTexts,
  forgetDepartures,
  standingPairTexts,
} from '../../../store/assignment/run-input.js';
import type { RunName } from '../../../store/assignment/runs.js';
import type { Session } from '../../../store/connection/database.js';
import { nextFit } from '../../../store/cycle/kept-fits.js';
import { catchUp } from '../../../store/follow/catch-up.js';
import { followNames } from '../../../store/follow/follows.js';
import { getGroup } from '../../../store/groups.js';
import { streamLivePages } from '../../../store/node-pages.js';
import type { CallOptions } from '../../api/input.js';
import { withCapacities } from '../../assignment/assign-settings.js';
import type { Target } from '../context.js';
import type { AssignTask } from './assign-task.js';
import type { Order } from './order.js';

/** Works out an assignment on a thread, which asks for the nodes page by page. It stores nothing. */
export async function solve(target: Target, order: Order, run: RunName, call: CallOptions): Promise<AssignmentToStore> {
  const database = target.database.for({ signal: call.signal });
  call.onProgress?.({ stage: 'fetch', done: 0 });
  for (const follow of await followNames(database, run.groupId)) await catchUp(database, follow);
  await forgetDepartures(database, run.id);
  const task = await database.transaction((session) => readTask(session, target, order), 'repeatable read, read only');
  const sides = task.request.bipartite ? (['left', 'right'] as const) : (['left'] as const);
  const pages = (): ReturnType<typeof streamLivePages> => streamLivePages(database, run.groupId, sides);
  return runWithPages('library/stored/assignment/assign-task.js', task, pages, call);
}

async function readTask(session: Session, target: Target, order: Order): Promise<AssignTask> {
  const { groupId, settings, named, namedIn, strict } = order;
  const [group, counts] = [await getGroup(session, target.name), await countNodes(session, groupId)];
  if (group.id !== groupId) throw runLost();
  const { model, preset, today } = group;
  checkNodeCount(counts.leftCount + counts.rightCount);
  if (counts.leftCount === 0) throw nothingToAssign();
  const bipartite = isBipartite(group) ?? counts.rightCount > 0;
  // Where the next cycle would make a new fit, so does the run.
  const fit = await nextFit(session, group);
  const keepsFit = fit?.bipartite === bipartite && !hasOutgrownFit({ ...fit, ...counts }, bipartite);
  return {
    request: {
      model: withCapacities(model, settings),
      preset,
      bipartite,
      strict,
      today,
      idNames: storedIdNames(model, group.idColumns),
    },
    fit: keepsFit ? fit.fitted : undefined,
    settings,
    named,
    namedIn,
    exclusions: await exclusionTexts(session, groupId),
    standing: settings.keepCurrent ? await standingPairTexts(session, groupId) : [],
    blankColumns: group.blankColumns,
    threads: target.settings.threads,
    memoryBytes: target.settings.memoryBudget * 2 ** 20,
  };
}

function nothingToAssign(): InputError {
  return new InputError({
    code: 'nothing-to-assign',
    problem: 'The group has no left nodes, so there is nobody to place.',
    fix: 'Import them first.',
  });
}
