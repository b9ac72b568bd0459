import { MessageChannel } from 'node:worker_threads';
import type { Piscina } from 'piscina';
import { builtFile } from '../built-file.js';
import { MatchloomError } from '../errors.js';
import { LIMITS } from '../limits.js';
import { FairQueue } from './fair-queue.js';
import { type CallerCall, errorFrom, type Outcome, type TaskMessage } from './messages.js';

/** Functions that stay with the caller, and that a task may call. Arguments and results are copied between the threads. */
export type CallerFunctions = Record<string, (...values: never[]) => unknown>;

/** The caller's functions as the task sees them. */
export type Remote<Functions extends CallerFunctions> = {
  [Name in keyof Functions]: (...values: Parameters<Functions[Name]>) => Promise<Awaited<ReturnType<Functions[Name]>>>;
};

/** The default export of a task's file. */
export type Task<Input, Output, Functions extends CallerFunctions> = (
  input: Input,
  caller: Remote<Functions>,
) => Output | Promise<Output>;

export interface ThreadOptions<Functions> {
  /** Whose share of the threads it takes. Work that is limited elsewhere, as cycles are, names none and never waits. */
  domain?: string;
  /** Gives up the wait, or ends the thread. */
  signal?: AbortSignal;
  /** If one of them throws, the task ends with that error. */
  caller: Functions;
}

const IDLE_MS = 10_000;

// One for the process, as its cores are. An idle thread keeps no process alive.
let pool: Promise<Piscina> | undefined;
const queue = new FairQueue(LIMITS.threadTasks);

/** Runs the task in `file`, a path under dist/, on another thread. A `MatchloomError` that it throws arrives as one. */
export function runOnThread<Input, Output, Functions extends CallerFunctions>(
  file: string,
  input: Input,
  { domain, signal, caller }: ThreadOptions<Functions>,
): Promise<Output> {
  const run = (): Promise<Output> => runTask(builtFile(file), input, caller, signal);
  return domain === undefined ? run() : queue.run(domain, signal, run);
}

async function runTask<Output>(
  path: string,
  input: unknown,
  caller: CallerFunctions,
  given?: AbortSignal,
): Promise<Output> {
  const threads = await (pool ??= startPool());
  const failure = new AbortController();
  const signal = given ? AbortSignal.any([given, failure.signal]) : failure.signal;
  const { port1: calls, port2: port } = new MessageChannel();
  const answer = async ({ id, name, values }: CallerCall): Promise<void> =>
    calls.postMessage({ id, value: await caller[name](...(values as never[])) });
  calls.on('message', (call: CallerCall) => void answer(call).catch((error: unknown) => failure.abort(error)));
  try {
    const message: TaskMessage = { path, input, port, functions: Object.keys(caller) };
    const outcome = (await threads.run(message, { signal, transferList: [port] as never })) as Outcome<Output>;
    if ('error' in outcome) throw errorFrom(outcome.error);
    return outcome.value;
  } catch (error) {
    signal.throwIfAborted();
    throw (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY' ? outOfMemory(error) : error;
  } finally {
    calls.close();
  }
}

async function startPool(): Promise<Piscina> {
  const { Piscina } = await import('piscina');
  const threads = new Piscina({
    filename: builtFile('core/long-work/thread.js'),
    minThreads: 0,
    // The queue is the limit.
    maxThreads: 1024,
    idleTimeout: IDLE_MS,
    // Where cores are few, the thread that answers requests comes first. Only Linux keeps this to one thread.
    niceIncrement: process.platform === 'linux' ? 10 : 0,
    atomics: 'disabled',
    recordTiming: false,
    // Flags such as --input-type, which suit the program that loaded us, would stop a thread from starting.
    execArgv: [],
  });
  // A thread that dies between tasks has no task to fail.
  return threads.on('error', () => {});
}

function outOfMemory(cause: unknown): MatchloomError {
  return new MatchloomError({
    code: 'out-of-memory',
    problem: 'This needs more memory than Node.js allows a thread.',
    fix: 'Use fewer rows, columns or fields, or raise --max-old-space-size in NODE_OPTIONS.',
    cause,
  });
}
