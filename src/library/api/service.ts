import type { Logger } from 'pino';
import type { AssignChoices } from './assignment.js';
import type { Cycle } from './records.js';
import type { AssignmentRun } from './stored-assignment.js';

/** @internal What a process does. `serve` has both parts; `worker` has no schedule. */
export interface ServiceOptions {
  /** Whether to poll for groups with changes, at the start and then after each `interval`. */
  schedule: boolean;
}

/** @internal One answered HTTP request. */
export interface TimedRequest {
  method: string;
  /** The route's pattern, never the URL: it becomes a label. */
  route: string;
  status: number;
  seconds: number;
}

/** @internal The scheduler and the worker of one process, with its log and its metrics. */
export interface Service {
  /** JSON lines on standard output. Give it no node's values and no secret, and errors only as `{ err }`. */
  readonly logger: Logger;
  /** Starts taking jobs. */
  start(): Promise<void>;
  /** Stops taking jobs, and gives running ones `shutdownTimeout` to save their work. Call it before `close`. */
  stop(): Promise<void>;
  /**
   * Queues a cycle, and gives it at once as `running`, with no kind yet. `getCycle` finds it from then on. Requests made
   * while one waits share it. Throws a `NotFoundError` if there is no such group.
   */
  requestCycle(domain: string, group: string, options?: { full?: boolean; refit?: boolean }): Promise<Cycle>;
  /** Begins an assignment, and gives its run at once. For a round that was made before, it gives that round's. */
  requestAssignment(
    domain: string,
    group: string,
    choices: AssignChoices,
  ): Promise<{ run: AssignmentRun; isNew: boolean }>;
  /** In Prometheus's text format. It answers while the database is away, too. */
  metrics(): Promise<{ contentType: string; text: string }>;
  recordRequest(request: TimedRequest): void;
}
