import type { Logger } from 'pino';
import { bestEffort } from '../../../core/abort.js';
import { MatchloomError } from '../../../core/errors.js';
import { findRun } from '../../../store/assignment/runs.js';
import type { AssignChoices } from '../../api/assignment.js';
import type { AssignmentRun } from '../../api/stored-assignment.js';
import type { Target } from '../context.js';
import { begin } from './begin-run.js';
import { takeOrder } from './order.js';

/** The runs that a server works on after it has answered the requests for them. */
export class AssignmentJobs {
  private readonly stopping = new AbortController();
  private readonly running = new Set<Promise<void>>();

  constructor(private readonly logger: Logger) {}

  async start(target: Target, choices: AssignChoices): Promise<{ run: AssignmentRun; isNew: boolean }> {
    const { database, name } = target;
    const order = await takeOrder(target, choices);
    const { groupId, settings } = order;
    const made = settings.round === undefined ? undefined : await findRun(database, groupId, settings.round);
    if (made) return { run: made, isNew: false };
    const finish = await begin(target, order);
    if (!finish) throw alreadyRunning();

    const logger = this.logger.child({ groupId, group: name.name, domain: name.domain });
    logger.info({ event: 'assignment-started' }, 'The assignment has begun.');
    const job = finish({ signal: this.stopping.signal })
      .then(
        () => logger.info({ event: 'assignment-published' }, 'The assignment has published.'),
        (err: unknown) =>
          logger.warn({ event: 'assignment-failed', err }, 'The assignment failed. The last one stands.'),
      )
      .finally(() => this.running.delete(job));
    this.running.add(job);
    return { run: (await findRun(database, groupId))!, isNew: true };
  }

  /** A run that is stopped has stored nothing, and its record says so. */
  async stop(timeoutSeconds: number): Promise<void> {
    this.stopping.abort();
    await bestEffort(Promise.all(this.running), Math.ceil(timeoutSeconds * 1000));
  }
}

export function alreadyRunning(): MatchloomError {
  return new MatchloomError({
    code: 'assignment-running',
    problem: 'Another assignment of this group is running.',
    fix: 'Wait until it has ended, and ask again.',
  });
}
