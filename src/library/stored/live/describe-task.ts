import type { Remote } from '../../../core/long-work/run-on-thread.js';
import type { FitRequest } from '../../../loading/fit-nodes.js';
import { fitForCaller } from '../../../loading/fit-task.js';
import type { PageCaller } from '../../../loading/thread-pages.js';
import { editableModel } from '../../../model/fit.js';
import type { Model } from '../../../model/model.js';
import type { SettledModel } from '../../../model/settle-model.js';
import type { Group } from '../../api/group.js';

export type Description = Awaited<ReturnType<Group['describeModel']>>;

export function describe(
  model: Model,
  { fitted, fields, reasons }: Pick<SettledModel, 'fitted' | 'fields' | 'reasons'>,
): Description {
  return { model: editableModel({ ...model, fields }, fitted), reasons, columns: fitted.columns };
}

/** Runs on a thread: fits a model, and describes it. */
export default async function describeTask(
  { request }: { request: FitRequest },
  caller: Remote<PageCaller>,
): Promise<Description> {
  return describe(request.model, (await fitForCaller(request, caller)).settled);
}
