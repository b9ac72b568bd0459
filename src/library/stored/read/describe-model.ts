import type { CallOptions } from '../../api/input.js';
import type { Target } from '../context.js';
import { runWithNodes } from '../live/ask.js';
import { describe, type Description } from '../live/describe-task.js';
import { readGroup } from '../read-group.js';
import { fitOfModel } from './model-fit.js';

/** The frozen fit; or, for a model that no cycle has fitted yet, the fit that the next one would make. */
export async function describeModel(target: Target, options: CallOptions): Promise<Description> {
  const { group, frozen } = await readGroup(target, async (session, group) => ({
    group,
    frozen: await fitOfModel(session, group, target.fits),
  }));
  if (frozen) return describe(group.model, frozen);
  return runWithNodes(target, group, group.model, 'library/stored/live/describe-task.js', {}, options);
}
