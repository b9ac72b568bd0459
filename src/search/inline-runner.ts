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
  };
}
