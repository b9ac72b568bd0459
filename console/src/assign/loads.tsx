import type { JSX } from 'preact';
import type { AssignmentFigures } from '../api/shapes.js';
import { useNames } from '../api/use-names.js';
import { sideName } from '../words/model-words.js';
import { counted, whole } from '../words/numbers.js';
import type { OpenAssignment } from './open-assignment.js';

type Load = AssignmentFigures['loads'][number];

const MOST_ROWS = 6;

/** The heaviest first. Neighbouring loads share a row where there are many, but those with no partner have their own. */
function rowsOf(loads: Load[]): (Omit<Load, 'partners'> & { words: string })[] {
  const busy = loads.filter(({ partners }) => partners > 0).reverse();
  const size = Math.max(1, Math.ceil(busy.length / MOST_ROWS));
  const bands = Array.from({ length: Math.ceil(busy.length / size) }, (_, row) =>
    busy.slice(row * size, (row + 1) * size),
  );
  return [...bands, ...(loads[0]?.partners === 0 ? [[loads[0]]] : [])].map((band) => {
    const [most, fewest] = [band[0].partners, band.at(-1)!.partners];
    return {
      words: most === 0 ? 'No partner' : `${fewest < most ? `${whole(fewest)} to ` : ''}${counted(most, 'partner')}`,
      nodes: band.reduce((sum, { nodes }) => sum + nodes, 0),
      examples: band[0].examples,
    };
  });
}

export function Loads({ loads, ...open }: OpenAssignment & { loads: Load[] }): JSX.Element {
  const rows = rowsOf(loads);
  const personOf = useNames(
    open,
    'right',
    rows.flatMap(({ examples }) => examples),
  );
  const longest = Math.max(...rows.map(({ nodes }) => nodes));
  const { evenShare, settings } = open.current;
  return (
    <section class="card stack tight" aria-label="Loads">
      <div>
        <h2>Loads</h2>
        <p class="muted">
          {sideName(open.group, 'right')}, by their number of partners.
          {evenShare !== null &&
            ` ${settings.rightMax === undefined ? 'An even share is' : 'Whoever gave no number takes'} up to ${whole(evenShare)}.`}
        </p>
      </div>
      <ul class="loads">
        {rows.map(({ words, nodes, examples }) => (
          <li key={words}>
            <span>{words}</span>
            <span class="bar" aria-hidden="true">
              <span style={{ width: `${(100 * nodes) / longest}%` }} />
            </span>
            <span class="score">{whole(nodes)}</span>
            <span class="muted small clipped">
              {examples.map((id) => personOf(id).name).join(', ')}
              {nodes > examples.length && ` and ${whole(nodes - examples.length)} more`}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}
