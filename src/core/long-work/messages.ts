import type { MessagePort } from 'node:worker_threads';
import { type Explanation, InputError, LimitError, MatchloomError, NotFoundError, TransientError } from '../errors.js';

export interface TaskMessage {
  path: string;
  input: unknown;
  /** Carries the calls of the caller's `functions`, and their answers. */
  port: MessagePort;
  functions: string[];
}

export interface CallerCall {
  id: number;
  name: string;
  values: unknown[];
}

export type Outcome<Value> = { value: Value } | { error: SentError };

/** A copied error loses its class and its properties, so it crosses as plain data. */
interface SentError extends Omit<Explanation, 'cause'> {
  kind: number;
}

/** Each before those that it extends. */
const KINDS = [NotFoundError, LimitError, InputError, TransientError, MatchloomError];

export function sendable(error: MatchloomError): SentError {
  const { code, problem, fix, details } = error;
  return { kind: KINDS.findIndex((Kind) => error instanceof Kind), code, problem, fix, details };
}

export function errorFrom({ kind, ...explanation }: SentError): MatchloomError {
  return new KINDS[kind](explanation);
}
