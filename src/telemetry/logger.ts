import { type DestinationStream, type Logger, pino } from 'pino';
import type { Settings } from '../core/settings.js';

/** The errors whose messages speak of the database or of a lease. Any other's may quote a node's values. */
const SAFE_TO_QUOTE = new Set(['UnreachableError', 'LeaseLostError']);

/** JSON lines, on standard output by default. An error is logged by its type, code and place, without its message. */
export function createLogger(level: Settings['logLevel'], destination?: DestinationStream): Logger {
  return pino(
    {
      level,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
      hooks: {
        // pino and Fastify both copy an error's message into the line's own.
        logMethod(given, log) {
          const [first, message] = given as unknown[];
          const fields = first instanceof Error ? { err: first } : (first as { err?: unknown } | undefined);
          const error = fields?.err;
          const quotesError = error instanceof Error && (message === undefined || message === error.message);
          if (quotesError) log.call(this, fields, 'An error occurred.');
          else log.apply(this, given);
        },
      },
    },
    destination,
  );
}

function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const { name, message, stack = '', cause } = error;
  if (SAFE_TO_QUOTE.has(name)) return { type: name, message };
  const messageAt = stack.indexOf(message);
  return {
    type: name,
    code: 'code' in error ? String(error.code) : undefined,
    stack: messageAt < 0 ? undefined : stack.slice(messageAt + message.length).match(/(?<=^ +at ).*/gm),
    cause: cause === undefined ? undefined : describeError(cause),
  };
}
