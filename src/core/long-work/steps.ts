// Long work must not stop the event loop. Work on data that the main thread keeps, such as a cached snapshot, is
// written as `Steps` and run in slices. Work that can take its input with it goes to `runOnThread`. A `FairQueue` keeps
// one domain from taking all of either.

/** Work that yields wherever it may be paused, after a millisecond or so. It needs no clock, and gives its result at the end. */
export type Steps<Value = void> = Generator<void, Value, void>;

const SLICE_MS = 5;

/** Those who wait for their next slice, longest first. */
const waiting: (() => void)[] = [];

export function atOnce<Value>(steps: Steps<Value>): Value {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

export function* collect<Item>(items: Iterable<Item>): Steps<Item[]> {
  const all: Item[] = [];
  for (const item of items) yield void all.push(item);
  return all;
}

/** Runs steps for a few milliseconds at a time, with other events in between. */
export async function inSlices<Value>(steps: Steps<Value>, signal?: AbortSignal): Promise<Value> {
  for (;;) {
    await giveWay(signal);
    const end = performance.now() + SLICE_MS;
    do {
      const step = steps.next();
      if (step.done) return step.value;
    } while (performance.now() < end);
  }
}

/** Lets other events in. One caller goes on in each turn of the event loop, so that many callers delay it no more than one. */
export async function giveWay(signal?: AbortSignal): Promise<void> {
  await new Promise<void>((resume) => {
    if (waiting.push(resume) === 1) setImmediate(resumeNext);
  });
  signal?.throwIfAborted();
}

function resumeNext(): void {
  waiting.shift()!();
  if (waiting.length > 0) setImmediate(resumeNext);
}
