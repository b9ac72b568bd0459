import type { JSX } from 'preact';
import type { Group, Progress } from '../api/shapes.js';
import { Notice } from '../ui/notice.js';
import { whole } from '../words/numbers.js';

const STAGES: Record<Progress['stage'], string> = {
  read: 'Reading the nodes',
  fetch: 'Reading the nodes',
  balance: 'Evening out the lists',
  index: 'Preparing the search',
  search: 'Finding matches',
  assign: 'Assigning',
  save: 'Saving the lists',
};

/** The progress of a running cycle, or the cause of a failed one. */
export function CycleBanner({ group: { lastCycle, publishedAt } }: { group: Group }): JSX.Element | null {
  if (lastCycle?.status === 'failed') {
    return (
      <Notice tone="bad" title={`The last cycle failed${publishedAt ? ', so the earlier lists are still shown' : ''}`}>
        {lastCycle.error}
      </Notice>
    );
  }
  if (lastCycle?.status !== 'running') return null;

  const { stage, done = 0, total } = lastCycle.progress ?? {};
  const words = stage ? STAGES[stage] : 'Starting the cycle';
  return (
    <div class="card running">
      <strong role="status">{words}…</strong>
      <span class="muted small">{total ? `${whole(done)} of ${whole(total)}` : ''}</span>
      <span
        class={total ? 'bar' : 'bar waiting'}
        role="progressbar"
        aria-label={words}
        aria-valuenow={total ? Math.floor((100 * done) / total) : undefined}
      >
        <span style={total ? { width: `${(100 * done) / total}%` } : undefined} />
      </span>
    </div>
  );
}
