import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

export interface Paging {
  cursor?: string;
  /** The cursors that led to this page. */
  trail: string[];
  setTrail: (trail: string[]) => void;
}

export function usePaging(): Paging {
  const [trail, setTrail] = useState<string[]>([]);
  return { cursor: trail.at(-1), trail, setTrail };
}

export function Pager({ paging, next }: { paging: Paging; next: string | null }): JSX.Element | null {
  const { cursor, trail, setTrail } = paging;
  if (trail.length === 0 && !next) return null;
  return (
    <div class="pager">
      <button class="button quiet" aria-disabled={trail.length === 0} onClick={() => setTrail(trail.slice(0, -1))}>
        Previous
      </button>
      <span class="muted small">Page {trail.length + 1}</span>
      <button
        class="button quiet"
        aria-disabled={!next}
        onClick={() => next && next !== cursor && setTrail([...trail, next])}
      >
        Next
      </button>
    </div>
  );
}
