import type { ErrorCode } from './codes/codes.js';

/** Its words name no flag, command or route: those are a front's advice. */
export interface Explanation {
  code: ErrorCode;
  /** What went wrong, and where. */
  problem: string;
  /** What the user can do about it. */
  fix: string;
  /** Facts for a program, under the few codes whose manual names them. */
  details?: Readonly<Record<string, unknown>>;
  cause?: unknown;
}

/** A failure that is no bug. Its message names the cause and the fix, so it needs no stack trace. */
export class MatchloomError extends Error {
  override readonly name: string = 'MatchloomError';
  readonly code: ErrorCode;
  readonly problem: string;
  readonly fix: string;
  readonly details: Explanation['details'];

  constructor({ code, problem, fix, details, cause }: Explanation) {
    super(`${problem}\n${fix}`, cause === undefined ? undefined : { cause });
    this.code = code;
    this.problem = problem;
    this.fix = fix;
    this.details = details;
  }
}

/** A wrong call or bad input. Trying again unchanged cannot help. */
export class InputError extends MatchloomError {
  override readonly name: string = 'InputError';
}

/** The domain, group, node or cycle that was named does not exist. */
export class NotFoundError extends InputError {
  override readonly name: string = 'NotFoundError';
}

/** Input past one of the stated limits. */
export class LimitError extends InputError {
  override readonly name: string = 'LimitError';
}

/** A fault of the moment, such as a lost connection or a deadlock. The same call may succeed later. */
export class TransientError extends MatchloomError {
  override readonly name: string = 'TransientError';
}
