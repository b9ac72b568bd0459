// While the server or its database is away, every request waits here, and the page shows one message.
import { useEffect, useState } from 'preact/hooks';

const PROBE_EVERY_MS = 1000;
const PROBE_TIMEOUT_MS = 5000;

/** What does not answer. */
export type Outage = 'server' | 'database';

const changes = new EventTarget();
let current: Outage | undefined;
let watch: Promise<boolean> | undefined;

async function probe(): Promise<Outage | undefined> {
  try {
    const response = await fetch('readyz', { signal: AbortSignal.timeout(PROBE_TIMEOUT_MS), cache: 'no-store' });
    if (response.ok) return undefined;
    return response.headers.get('content-type')?.includes('problem+json') ? 'database' : 'server';
  } catch {
    return 'server';
  }
}

async function probeUntilReady(): Promise<boolean> {
  for (let wasAway = false; ; wasAway = true) {
    current = await probe();
    changes.dispatchEvent(new Event('change'));
    if (!current) return wasAway;
    await new Promise((resolve) => setTimeout(resolve, PROBE_EVERY_MS));
  }
}

/** Waits until both answer, and says whether one was away. Rejects as soon as `signal` aborts. */
export function untilReady(signal?: AbortSignal): Promise<boolean> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener('abort', () => reject(signal.reason as Error), { once: true });
    void (watch ??= probeUntilReady().finally(() => (watch = undefined))).then(resolve);
  });
}

export function useOutage(): Outage | undefined {
  const [outage, setOutage] = useState(current);
  useEffect(() => {
    const follow = (): void => setOutage(current);
    follow();
    changes.addEventListener('change', follow);
    return () => changes.removeEventListener('change', follow);
  }, []);
  return outage;
}
