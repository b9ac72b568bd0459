export type Stage = 'cycle' | 'fetch' | 'index' | 'chunk' | 'checkpoint' | 'save' | 'publish';

/** Hears what metrics and logs need. For one that knows its group, pass a cycle `{ ...parts, observer }`. */
export interface CycleObserver {
  /** One step of a stage succeeded. */
  timed?(stage: Stage, seconds: number): void;
  /** One step of a stage failed. The error's message may quote a node's values. */
  failed?(stage: Stage, error: unknown, willRetry: boolean): void;
  /** The lists are published, but pruning or vacuuming failed. */
  leftUntidy?(error: unknown): void;
  counted?(what: 'nodesProcessed' | 'matchesGenerated' | 'matchesSaved', count: number): void;
  /** A level rose or fell by `change`. Each is back at 0 when its cycle ends. */
  moved?(what: 'queuedLists' | 'busyThreads', change: number): void;
}
