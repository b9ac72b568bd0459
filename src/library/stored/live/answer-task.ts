import type { Remote } from '../../../core/long-work/run-on-thread.js';
import { atOnce } from '../../../core/long-work/steps.js';
import type { FitRequest } from '../../../loading/fit-nodes.js';
import { fitForCaller } from '../../../loading/fit-task.js';
import type { PageCaller } from '../../../loading/thread-pages.js';
import { reportCells } from '../../../snapshot/report-cells.js';
import { Snapshot } from '../../../snapshot/snapshot.js';
import { LiveGroup } from './live-group.js';
import { type Answer, answer, type Question, type Subject } from './questions.js';

/** Runs on a thread: fits a model, and answers under it. */
export default async function answerTask(
  {
    request,
    subject,
    question,
    memoryBytes,
  }: { request: FitRequest; subject: Subject; question: Question; memoryBytes: number },
  caller: Remote<PageCaller>,
): Promise<Answer<Question>> {
  const { settled, loaded } = await fitForCaller(request, caller);
  const snapshot = new Snapshot(settled.fitted, loaded.nodes, [], { memoryBytes });
  reportCells(snapshot, { onNote: (note) => void caller.onNote(note) });
  return atOnce(answer(new LiveGroup([snapshot]), subject, question));
}
