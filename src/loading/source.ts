// A stored group comes into memory by one path: pages of JSON text, from `takenPages` or store/node-pages.ts, go through
// `loadNodes`, which keeps only the columns that the model reads.
import type { OnProgress } from '../core/notes.js';
import type { Settings } from '../core/settings.js';
import { type FittedModel, todayUnder } from '../model/fitted-model.js';
import type { Session } from '../store/connection/database.js';
import { fetchNodes, keyOf, type NodeFilter, type NodePage, type NodeVersion } from '../store/cycle/fetch-nodes.js';
import type { Moment } from '../store/cycle/fetch-taken.js';
import type { GroupState } from '../store/cycle/group-state.js';
import { checkHeap, checkNodeCount } from './check-size.js';

/** Where a group is read from, and how. */
export interface Source {
  readonly state: GroupState;
  readonly settings: Pick<Settings, 'fetchBatchSize' | 'memoryBudget'>;
  /** Runs one read. A cycle's source retries it; a reader's runs all in one transaction. */
  fetch<Value>(read: (session: Session) => Promise<Value>): Promise<Value>;
  readonly signal?: AbortSignal;
  readonly onProgress?: OnProgress;
}

/** What a fit's derived columns count to at `moment`. */
export function todayAt({ state }: Source, moment: Moment, model: FittedModel): string | undefined {
  return todayUnder(model, state[`${moment}Day`]);
}

const FIRST_SPAN = 1000;

/**
 * Every node. Pages go by a range of keys, not by LIMIT, which stale statistics would turn into a sort of the
 * whole group for each. The range adapts to the nodes' size, and to the gaps that deleted nodes have left.
 */
export async function* takenPages(source: Source, version: NodeVersion): AsyncGenerator<NodePage> {
  const { nextKey, leftCount, rightCount } = source.state;
  const total = leftCount + rightCount;
  checkNodeCount(total);
  const fetchRange = (from: number, span: number): ReturnType<typeof fetchNodes> | undefined => {
    if (from >= nextKey) return undefined;
    const coming = fetchPage(source, version, { from, to: Math.min(from + span, nextKey) });
    // Nobody waits for it if the page before fails.
    coming.catch(() => {});
    return coming;
  };
  let [from, span, done] = [0, FIRST_SPAN, 0];
  for (let coming = fetchRange(from, span); coming;) {
    const { page, fill } = await coming;
    [from, span] =
      fill < 1 ? [from + span, Math.ceil(span * Math.min(8, 0.95 / fill))] : [keyAfter(page), page.keys.length];
    // The database makes the next page while this one is parsed.
    coming = fetchRange(from, span);
    yield page;
    done += page.keys.length;
    checkHeap(done, total);
    source.onProgress?.({ stage: 'fetch', done: Math.min(done, total), total });
  }
}

/** Some nodes, those that are gone included. */
export async function* chosenPages(
  source: Source,
  version: NodeVersion,
  which: { changedSince: number } | { among: Int32Array },
): AsyncGenerator<NodePage> {
  for (let from = 0; ;) {
    const { page, fill } = await fetchPage(source, version, { ...which, from });
    yield page;
    if (fill < 1) return;
    from = keyAfter(page);
  }
}

function fetchPage(source: Source, version: NodeVersion, filter: NodeFilter): ReturnType<typeof fetchNodes> {
  return source.fetch((session) => fetchNodes(session, source.state, version, filter, source.settings.fetchBatchSize));
}

function keyAfter({ keys }: NodePage): number {
  return keyOf(keys[keys.length - 1]) + 1;
}
