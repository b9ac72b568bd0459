import { builtFile } from '../core/built-file.js';
import type { Runner, SearchInput } from './tasks.js';

/** What a thread answers to a task until it has been sent the input. */
export const LACKS_INPUT = 'lacks input';

export interface Message<Task> {
  task: Task;
  /** Tells the pool's inputs apart. A thread keeps only the last that it was sent. */
  inputNumber: number;
  input?: SearchInput;
}

/** Threads for one search at a time. They load their code while the caller gets the input ready. */
export interface ThreadPool {
  /** Aborting a task ends its thread. A thread that ends, for any reason, fails its task and is replaced. */
  runnerOf(input: SearchInput): Runner;
  close(): Promise<void>;
}

export async function startThreads(threads: number): Promise<ThreadPool> {
  const { Piscina } = await import('piscina');
  const pool = new Piscina({
    filename: builtFile('search/thread.js'),
    minThreads: threads,
    maxThreads: threads,
    atomics: 'disabled',
    recordTiming: false,
    // Flags such as --input-type, which suit the program that loaded us, would stop a thread from starting.
    execArgv: [],
  });
  // A thread that dies between tasks has no task to fail.
  pool.on('error', () => {});
  let [isClosed, inputs] = [false, 0];
  const run = async <T>(name: string, { input, ...bare }: Message<object>, signal?: AbortSignal): Promise<T> => {
    const send = (message: Message<object>): Promise<unknown> =>
      // A closed pool would start a thread for it.
      isClosed ? Promise.reject(new Error('The search was closed.')) : pool.run(message, { name, signal });
    try {
      const answer = await send(bare);
      return (answer === LACKS_INPUT ? await send({ ...bare, input }) : answer) as T;
    } catch (error) {
      signal?.throwIfAborted();
      throw error;
    }
  };
  return {
    runnerOf(input) {
      const inputNumber = ++inputs;
      return {
        lists: (task, signal) => run('lists', { task, inputNumber, input }, signal),
        tables: (task, signal) => run('tables', { task, inputNumber, input }, signal),
      };
    },
    close() {
      isClosed = true;
      return pool.destroy();
    },
  };
}
