import type { JSX } from 'preact';
import type { Cycle } from '../api/shapes.js';
import { useResource } from '../api/use-resource.js';
import { Notice, type Tone, Warnings } from '../ui/notice.js';
import { Pager, usePaging } from '../ui/pager.js';
import { ServerText } from '../ui/server-text.js';
import { Empty, Loaded } from '../ui/states.js';
import { counted, duration, moment } from '../words/numbers.js';
import { DeleteGroup } from './delete-group.js';
import type { OpenGroup } from './open-group.js';

const KINDS = { full: 'Made every list', incremental: 'Took in the changes', idle: 'Found nothing to do' };
const STATUSES: Record<Cycle['status'], [Tone, string]> = {
  running: ['info', 'Running'],
  published: ['good', 'Done'],
  failed: ['bad', 'Failed'],
};

export function CyclesView(open: OpenGroup): JSX.Element {
  const { api, group } = open;
  const paging = usePaging();
  const cycles = useResource(
    (signal) => api.cycles(paging.cursor, signal),
    [paging.cursor, group.lastCycle?.id, group.lastCycle?.status],
  );
  return (
    <>
      <section class="card stack">
        <div>
          <h2>Cycles</h2>
          <p class="muted">
            A cycle brings the lists up to date. One runs by itself from time to time, if anything has changed.
          </p>
        </div>
        <Loaded resource={cycles}>
          {({ cycles: items, next }) => (
            <>
              {items.length === 0 && (
                <Empty icon="refresh" title="No cycle has run yet">
                  Run one to make the lists.
                </Empty>
              )}
              <ul class="cycles" aria-label="Cycles">
                {items.map((cycle) => (
                  <CycleRow key={cycle.id} cycle={cycle} />
                ))}
              </ul>
              <Pager paging={paging} next={next} />
            </>
          )}
        </Loaded>
      </section>
      <DeleteGroup {...open} />
    </>
  );
}

function CycleRow({ cycle }: { cycle: Cycle }): JSX.Element {
  const [tone, status] = STATUSES[cycle.status];
  const isDone = cycle.status === 'published';
  const unfinished = cycle.status === 'failed' ? 'Left the lists as they were' : 'Under way';
  return (
    <li class="stack tight">
      <div class="cycle">
        <span class={`badge dotted ${tone}`}>{status}</span>
        <span class="two-lines">
          <strong>{isDone && cycle.kind ? KINDS[cycle.kind] : unfinished}</strong>
          {isDone && (
            <span class="muted small">
              {counted(cycle.nodesChanged, 'row')} changed · {counted(cycle.listsWritten, 'list')} written
            </span>
          )}
        </span>
        <span class="muted small">
          <time dateTime={cycle.startedAt}>{moment(cycle.startedAt)}</time>
          {cycle.finishedAt && ` · took ${duration(cycle.startedAt, cycle.finishedAt)}`}
        </span>
      </div>
      {cycle.error && (
        <Notice tone="warn">
          <ServerText>{cycle.error}</ServerText>
        </Notice>
      )}
      <Warnings notes={cycle.notes} />
    </li>
  );
}
