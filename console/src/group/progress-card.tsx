import type { JSX } from 'preact';
import { whole } from '../words/numbers.js';

/** Work under way. Without a `total`, its bar only shows that it goes on. */
export function ProgressCard({
  words,
  done = 0,
  total,
}: {
  words: string;
  done?: number;
  total?: number;
}): JSX.Element {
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
