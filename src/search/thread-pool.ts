import { builtFile } from '../core/built-file.js';
import type { Runner, Work } from './tasks.js';

/** What a thread answers to a task until it has been sent the work. */
export const LACKS_WORK = 'lacks work';

export interface Errand<Task> {
  task: Task;
  work?: Work;
}

/** Threads for one search. They load their code while the caller gets the work ready. */
export interface ThreadPool {
  /** Aborting a task ends its thread. A thread that ends, for any reason, fails its task and is replaced. */
  runnerOf(work: Work): Runner;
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
  let isClosed = false;
  const run = async <T>(name: string, { task, work }: Errand<object>, signal?: AbortSignal): Promise<T> => {
    const send = (errand: Errand<object>): Promise<unknown> =>
      // A closed pool would start a thread for it.
      isClosed ? Promise.reject(new Error('The search was closed.')) : pool.run(errand, { name, signal });
    try {
      const answer = await send({ task });
      return (answer === LACKS_WORK ? await send({ task, work }) : answer) as T;
    } catch (error) {
      signal?.throwIfAborted();
      throw error;
    }
  };
  return {
    runnerOf: (work) => ({
      lists: (task, signal) => run('lists', { task, work }, signal),
      tables: (task, signal) => run('tables', { task, work }, signal),
    }),
    close() {
      isClosed = true;
      return pool.destroy();
    },
  };
}
