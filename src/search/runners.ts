import { builtFile } from '../built-file.js';
import { giveWay } from '../scoring/give-way.js';
import { type Runner, Tasks, type Work } from './tasks.js';

/** Runs tasks on the calling thread, and lets other events in between them. */
export function inlineRunner(work: Work): Runner {
  const tasks = new Tasks(work);
  const inTurn = async <T>(task: () => T, signal?: AbortSignal): Promise<T> => {
    await giveWay(signal);
    return task();
  };
  return {
    lists: (task, signal) => inTurn(() => tasks.lists(task), signal),
    tables: (task, signal) => inTurn(() => tasks.tables(task), signal),
    close: () => Promise.resolve(),
  };
}

/** Aborting a task ends its thread. A thread that ends, for any reason, fails its task and is replaced. */
export async function threadRunner(work: Work, threads: number): Promise<Runner> {
  const { Piscina } = await import('piscina');
  const pool = new Piscina({
    filename: builtFile('search/thread.js'),
    workerData: work,
    minThreads: threads,
    maxThreads: threads,
    atomics: 'disabled',
    recordTiming: false,
    // Flags such as --input-type, which suit the program that loaded us, would stop a thread from starting.
    execArgv: [],
  });
  // A thread that dies between tasks has no task to fail.
  pool.on('error', () => {});
  const run = async <T>(name: string, task: object, signal?: AbortSignal): Promise<T> => {
    try {
      return (await pool.run(task, { name, signal })) as T;
    } catch (error) {
      signal?.throwIfAborted();
      throw error;
    }
  };
  return {
    lists: (task, signal) => run('lists', task, signal),
    tables: (task, signal) => run('tables', task, signal),
    close: () => pool.destroy(),
  };
}
