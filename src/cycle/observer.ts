/** The parts of a cycle that metrics tell apart. */
export type Stage = 'cycle' | 'fetch' | 'index' | 'chunk' | 'checkpoint' | 'save' | 'publish';

/** The steps that are retried, and the stage that each counts towards. One that only waits is not timed. */
export const STEPS = {
  lock: { stage: 'fetch', isTimed: false },
  lease: { stage: 'fetch', isTimed: false },
  'catch-up': { stage: 'fetch', isTimed: true },
  claim: { stage: 'fetch', isTimed: true },
  fetch: { stage: 'fetch', isTimed: true },
  index: { stage: 'index', isTimed: true },
  'clear-staging': { stage: 'save', isTimed: true },
  'share-fit': { stage: 'save', isTimed: true },
  poll: { stage: 'fetch', isTimed: false },
  chunk: { stage: 'chunk', isTimed: true },
  save: { stage: 'save', isTimed: true },
  publish: { stage: 'publish', isTimed: true },
} as const satisfies Record<string, { stage: Stage; isTimed: boolean }>;

/** Each try at a `chunk` has one `search`, which runs against the chunk's timeout. */
export type Step = keyof typeof STEPS | 'heartbeat' | 'search' | 'upkeep';

/** Hears what metrics and logs need. For one that knows its group, pass a cycle `{ ...parts, observer }`. */
export interface CycleObserver {
  /** One step of a stage succeeded. */
  timed?(stage: Stage, seconds: number): void;
  /** One step of a stage failed. The error's message may quote a node's values. */
  failed?(stage: Stage, error: unknown, willRetry: boolean): void;
  /** The lists are published, but pruning or vacuuming failed. */
  upkeepFailed?(error: unknown): void;
  counted?(what: 'nodesProcessed' | 'matchesGenerated' | 'matchesSaved', count: number): void;
  /** A gauge rose or fell by `change`. Each is back at 0 when its cycle ends. */
  moved?(what: 'queuedLists' | 'busyThreads', change: number): void;
}
