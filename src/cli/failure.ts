import { CommanderError } from 'commander';
import { InputError, MatchloomError } from '../core/errors.js';
import { explainMachineFault } from '../core/machine-faults.js';
import { isClosedPipe } from '../files/write/output.js';
import { adviceFor } from './advice.js';
import { Interrupted } from './interruption.js';
import type { Messages } from './terminal/messages.js';

export function exitStatusOf(error: unknown): number {
  if (isClosedPipe(error)) return 0;
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (error instanceof Interrupted) return error.exitStatus;
  return error instanceof InputError ? 2 : 1;
}

export function reportFailure(thrown: unknown, messages: Messages): void {
  const error = explainMachineFault(thrown) ?? thrown;
  // Commander has printed its own message.
  if (isClosedPipe(error) || error instanceof CommanderError) return;
  if (error instanceof Interrupted) messages.sayAlways(error.message);
  else if (error instanceof MatchloomError) messages.sayAlways(`error: ${error.problem}\n${adviceFor(error)}`);
  else {
    const trace = error instanceof Error ? error.stack : String(error);
    messages.sayAlways(`error: This is a bug in matchloom. Please report it, with what follows.\n${trace}`);
  }
}
