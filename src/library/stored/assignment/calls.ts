import { sleepSeconds } from '../../../core/abort.js';
import { findRun } from '../../../store/assignment/runs.js';
import type { FileOptions } from '../../api/files.js';
import type { CallOptions } from '../../api/input.js';
import type { AssignmentFilter, GroupAssignOptions, StoredAssignment } from '../../api/stored-assignment.js';
import { assignmentBytes, withValues } from '../../results/assignment-rows.js';
import { checkColumnNames } from '../../results/node-columns.js';
import type { Target } from '../context.js';
import { begin } from './begin-run.js';
import { type Order, takeOrder } from './order.js';
import { type OpenAssignment, openAssignment } from './read.js';
import { checkColumnsExist } from './shown-nodes.js';

export { readAssignment } from './read.js';

const POLL_SECONDS = 0.2;

export async function assignGroup(target: Target, options: GroupAssignOptions): Promise<StoredAssignment> {
  const { published, shown } = await assignAndOpen(target, options);
  return { ...published, rows: options.with?.length ? withValues(shown, options.with) : [...shown.rows] };
}

export async function assignAndOpen(
  target: Target,
  options: GroupAssignOptions & FileOptions,
): Promise<OpenAssignment> {
  options.signal?.throwIfAborted();
  const order = await takeOrder(target, options);
  await checkColumnsExist(target, checkColumnNames(options.with));
  await runInTurn(target, order, options);
  // It has published, so it is too late to stop.
  return openAssignment(target, { with: options.with, format: options.format, round: order.settings.round });
}

/** Waits while another run is under way. That one may turn out to be the round that is asked for. */
async function runInTurn(target: Target, order: Order, options: CallOptions): Promise<void> {
  const { signal = new AbortController().signal, onNote } = options;
  const { round } = order.settings;
  for (let tries = 0; ; tries++) {
    signal.throwIfAborted();
    if (round !== undefined && (await findRun(target.database, order.groupId, round))) {
      const message = `The round ${JSON.stringify(round)} was made before, and is given as it stands.`;
      return onNote?.({ level: 'info', code: 'round-exists', message, fix: 'For new pairs, give a new name.' });
    }
    const finish = await begin(target, order);
    if (finish) return finish(options);
    if (tries === 0) {
      const message = 'Another assignment of this group is running. Waiting for it.';
      onNote?.({ level: 'info', code: 'waiting-for-assignment', message });
    }
    await sleepSeconds(POLL_SECONDS, signal);
  }
}

export async function* assignmentFile(
  target: Target,
  options: AssignmentFilter & FileOptions,
): AsyncGenerator<Uint8Array> {
  yield* assignmentBytes((await openAssignment(target, options)).shown, options);
}
