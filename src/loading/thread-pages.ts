// A task on a thread has no database. It asks its caller for one page of nodes after another.
import { type Remote, runOnThread } from '../core/long-work/run-on-thread.js';
import type { Note, OnNote, OnProgress, Progress } from '../core/notes.js';
import type { NodePage } from '../store/cycle/fetch-nodes.js';

export type PageCaller = {
  /** Undefined after the last page. The call after that starts again from the first. */
  nextPage(): Promise<NodePage | undefined>;
  onNote(note: Note): void;
  onProgress(progress: Progress): void;
};

/** As `runOnThread`, for a task that reads nodes. `pages` is not called while the task waits for a thread. */
export async function runWithPages<Input, Output>(
  file: string,
  input: Input,
  pages: () => AsyncGenerator<NodePage>,
  {
    domain,
    signal,
    onNote,
    onProgress,
  }: { domain?: string; signal?: AbortSignal; onNote?: OnNote; onProgress?: OnProgress },
): Promise<Output> {
  let pass = undefined as AsyncGenerator<NodePage> | undefined;
  const caller: PageCaller = {
    async nextPage() {
      const next = await (pass ??= pages()).next();
      return next.done ? (pass = undefined) : next.value;
    },
    onNote: (note) => onNote?.(note),
    onProgress: (progress) => onProgress?.(progress),
  };
  try {
    return await runOnThread(file, input, { domain, signal, caller });
  } finally {
    await pass?.return(undefined);
  }
}

export async function* pagesFrom(caller: Remote<PageCaller>): AsyncGenerator<NodePage> {
  for (let page; (page = await caller.nextPage());) yield page;
}
