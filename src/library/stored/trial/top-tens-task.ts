import type { Remote } from '../../../core/long-work/run-on-thread.js';
import { atOnce } from '../../../core/long-work/steps.js';
import type { FitRequest } from '../../../loading/fit-nodes.js';
import { nodesUnderFit } from '../../../loading/fit-task.js';
import type { PageCaller } from '../../../loading/thread-pages.js';
import { type FittedModel, todayUnder } from '../../../model/fitted-model.js';
import { reportCells } from '../../../snapshot/report-cells.js';
import { Snapshot } from '../../../snapshot/snapshot.js';
import type { Match } from '../../api/lists.js';
import { LiveGroup } from '../live/live-group.js';
import { answer, type Subject } from '../live/questions.js';

export interface TopTensInput extends Pick<Subject, 'group'> {
  owners: (Pick<Subject, 'side' | 'exclusions'> & { owner: string })[];
  memoryBytes: number;
  /** Without it, the model of `request` is fitted. */
  fitted?: FittedModel;
}

/** Runs on a thread: gives the ids of each owner's exact top ten. That of a node which the model leaves out is empty. */
export default async function topTensTask(
  { group, owners, memoryBytes, request, ...given }: TopTensInput & { request: FitRequest },
  caller: Remote<PageCaller>,
): Promise<string[][]> {
  const { fitted, nodes } = await nodesUnderFit(request, given.fitted, caller);
  const snapshot = new Snapshot(fitted, nodes, [], { memoryBytes, today: todayUnder(fitted, group.today) });
  reportCells(snapshot, { onNote: (note) => void caller.onNote(note) });
  const live = new LiveGroup([snapshot]);
  return owners.map((one) => {
    if (!snapshot.sides.includes(one.side) || !live.find(one.side, one.owner)) return [];
    const matches = atOnce(answer(live, { ...one, group }, { ask: 'list', limit: 10 })) as Match[];
    return matches.map(({ referenceId }) => referenceId);
  });
}
