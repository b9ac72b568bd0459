import type { JSX } from 'preact';
import { compact, whole } from '../words/numbers.js';

export interface Column {
  /** Under the column. Empty where labels would crowd. */
  tick: string;
  /** What the column counts. */
  words: string;
  count: number;
  /** Drawn in the colour of a warning. */
  stands?: 'out';
}

/** A round number that holds `most`, and whose half is whole. */
function ceilingOf(most: number): number {
  const unit = 10 ** Math.floor(Math.log10(Math.max(1, most)));
  return unit * [1, 2, 3, 4, 5, 6, 8, 10].find((step) => step * unit >= most && (step * unit) % 2 === 0)!;
}

export function Histogram({ columns, axis }: { columns: Column[]; axis: string }): JSX.Element {
  const ceiling = ceilingOf(Math.max(...columns.map(({ count }) => count)));
  return (
    <figure class="histogram">
      <div class="scale" aria-hidden="true">
        {[ceiling, ceiling / 2, 0].map((mark) => (
          <span key={mark}>{compact(mark)}</span>
        ))}
      </div>
      <ul class="columns">
        {columns.map(({ tick, words, count, stands }) => (
          <li key={words} title={`${words}: ${whole(count)}`}>
            <span class="unseen">{`${words}: ${whole(count)}`}</span>
            {count > 0 && <span class={`column ${stands ?? ''}`} style={{ height: `${(100 * count) / ceiling}%` }} />}
            <span class="tick" aria-hidden="true">
              {tick}
            </span>
          </li>
        ))}
      </ul>
      <figcaption>{axis}</figcaption>
    </figure>
  );
}
