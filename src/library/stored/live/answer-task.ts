import type { Remote } from '../../../core/long-work/run-on-thread.js';
import { atOnce } from '../../../core/long-work/steps.js';
import type { FitRequest } from '../../../loading/fit-nodes.js';
import { nodesUnderFit } from '../../../loading/fit-task.js';
import type { PageCaller } from '../../../loading/thread-pages.js';
import { type FittedModel, todayUnder } from '../../../model/fitted-model.js';
import { reportCells } from '../../../snapshot/report-cells.js';
import { Snapshot } from '../../../snapshot/snapshot.js';
import { LiveGroup } from './live-group.js';
import { type Answer, answer, type Question, type Subject } from './questions.js';

interface AnswerTask {
  request: FitRequest;
  /** Without it, the model of `request` is fitted. */
  fitted?: FittedModel;
  subject: Subject;
  question: Question;
  memoryBytes: number;
}

/** Runs on a thread: answers under a fit that no lists were published with. */
export default async function answerTask(
  { request, subject, question, memoryBytes, ...given }: AnswerTask,
  caller: Remote<PageCaller>,
): Promise<Answer<Question>> {
  const { fitted, nodes } = await nodesUnderFit(request, given.fitted, caller);
  const snapshot = new Snapshot(fitted, nodes, [], { memoryBytes, today: todayUnder(fitted, subject.group.today) });
  reportCells(snapshot, { onNote: (note) => void caller.onNote(note) });
  return atOnce(answer(new LiveGroup([snapshot]), subject, question));
}
