#!/usr/bin/env node
import { exitStatusOf, reportFailure } from './failure.js';
import { interruption } from './interruption.js';
import { createProgram } from './program.js';
import { Messages } from './terminal/messages.js';

const messages = new Messages(process.stderr);
const signal = interruption(messages);

try {
  const context = { signal, onNote: messages.onNote, onProgress: messages.onProgress, messages };
  await (await createProgram(context, process.argv[2])).parseAsync();
} catch (error) {
  // Whatever fails after Ctrl-C, it fails because of it.
  const cause: unknown = signal.aborted ? signal.reason : error;
  reportFailure(cause, messages);
  process.exitCode = exitStatusOf(cause);
  // Output that nobody reads would keep the process alive.
  if (signal.aborted) process.exit();
}
messages.clearProgress();
