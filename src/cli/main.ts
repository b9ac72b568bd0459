#!/usr/bin/env node
import { allowRelaxedSimd } from '../core/relaxed-simd.js';
import { isClosedPipe } from '../files/write/output.js';
import { exitStatusOf, reportFailure } from './failure.js';
import { interruption } from './interruption.js';
import { createProgram } from './program.js';
import { Messages } from './terminal/messages.js';

allowRelaxedSimd();
const messages = new Messages(process.stderr);
const signal = interruption(messages);

// The help, for one, is written with nobody to hear of a fault. A reader that has had enough is none.
process.stdout.on('error', (error) => {
  if (!isClosedPipe(error)) process.exitCode = 1;
});
process.on('uncaughtException', (error) => {
  reportFailure(error, messages);
  process.exit(1);
});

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
