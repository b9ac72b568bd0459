import { randomInt, randomUUID } from 'node:crypto';
import { bestEffort } from '../../../core/abort.js';
import { MatchloomError } from '../../../core/errors.js';
import { LIMITS } from '../../../core/limits.js';
import { FairQueue } from '../../../core/long-work/fair-queue.js';
import type { Note, Progress } from '../../../core/notes.js';
import { CLEANUP_TIMEOUT_MS } from '../../../cycle/supervisor.js';
import { publishAssignment, runLost } from '../../../store/assignment/publish.js';
import { beginRun, failRun, renewRun, type RunRequest, runStopped } from '../../../store/assignment/runs.js';
import type { CallOptions } from '../../api/input.js';
import type { Target } from '../context.js';
import type { Order } from './order.js';
import { solve } from './solve.js';

/** Does the work of a run that has begun, and records how it went. It must be called, once. */
export type Finish = (options: CallOptions) => Promise<void>;

const LONGEST_HEARTBEAT_MS = 1000;
const YEAR_SECONDS = 365 * 86_400;

/** One for the process, as its cores are. A long run must not take the threads of previews and uploads. */
const queue = new FairQueue(LIMITS.assignments);

/** Begins a run, unless another is under way or has taken the round's name. */
export async function begin(target: Target, order: Order): Promise<Finish | undefined> {
  const { database, settings } = target;
  const run: RunRequest = {
    id: randomUUID(),
    groupId: order.groupId,
    round: order.settings.round,
    lock: randomInt(2 ** 48 - 1),
    // The embedded database has no other process, and a long transaction there holds up every heartbeat.
    timeoutSeconds: database.driver.embedded ? YEAR_SECONDS : settings.leaseTimeout,
  };
  const unlock = await database.driver.holdLock(run.lock);
  let hasBegun = false;
  try {
    hasBegun = await database.transaction((session) => beginRun(session, run));
  } finally {
    if (!hasBegun) await unlock();
  }
  if (!hasBegun) return undefined;
  return (options) => finish(target, order, run, options).finally(() => bestEffort(unlock(), CLEANUP_TIMEOUT_MS));
}

/** Safe to kill at any line: only the publish changes what readers see. */
async function finish(target: Target, order: Order, run: RunRequest, options: CallOptions): Promise<void> {
  const lost = new AbortController();
  const signal = options.signal ? AbortSignal.any([options.signal, lost.signal]) : lost.signal;
  const notes: Note[] = [];
  let progress: Progress | undefined;
  const call: Required<CallOptions> = {
    signal,
    onNote: (note) => (notes.push(note), options.onNote?.(note)),
    onProgress: (now) => ((progress = now), options.onProgress?.(now)),
  };
  const stopHeartbeats = sendHeartbeats(target, run, () => progress, lost);
  try {
    const assignment = await queue.run(target.name.domain, signal, () => solve(target, order, run, call));
    call.onProgress({ stage: 'save', done: 0 });
    const { round: _round, ...settings } = order.settings;
    await publishAssignment(target.database.for({ signal }), run, assignment, { settings, notes });
  } catch (error) {
    const cause =
      error instanceof MatchloomError && !signal.aborted
        ? error
        : runStopped(signal.aborted ? 'It was stopped.' : 'It failed. The log of its process has the cause.');
    // The database may be what failed. Readers then see that the run's lock is gone.
    await bestEffort(failRun(target.parts.database, run, notes, cause), CLEANUP_TIMEOUT_MS);
    throw error;
  } finally {
    stopHeartbeats();
  }
}

function sendHeartbeats(
  { parts, settings }: Target,
  run: RunRequest,
  progress: () => Progress | undefined,
  lost: AbortController,
): () => void {
  const reserved = parts.database.for({ reservedFor: 'heartbeats' });
  const beat = async (): Promise<void> => {
    // The run's own steps notice a database that is away.
    if (!(await renewRun(reserved, run, progress()).catch(() => true))) lost.abort(runLost());
    timer.refresh();
  };
  const timer = setTimeout(() => void beat(), Math.min(LONGEST_HEARTBEAT_MS, settings.leaseTimeout * 250)).unref();
  return () => clearTimeout(timer);
}
