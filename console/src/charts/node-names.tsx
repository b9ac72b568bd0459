import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Examples } from '../api/shapes.js';
import { useNames } from '../api/use-names.js';
import { addressOf } from '../app/address.js';
import type { OpenGroup } from '../group/open-group.js';
import { PersonLabel } from '../ui/person.js';
import { whole } from '../words/numbers.js';

const FIRST_NAMES = 12;

interface Props extends OpenGroup {
  title: string;
  nodes: Examples;
  children: string;
}

export function NodeNames({ title, nodes: { count, examples }, children, ...open }: Props): JSX.Element {
  const [most, setMost] = useState(FIRST_NAMES);
  const shown = examples.slice(0, most);
  const personOf = useNames(open, open.side, shown);
  return (
    <section class="card stack" aria-label={title}>
      <div>
        <div class="row">
          <h2>{title}</h2>
          <span class={count > 0 ? 'badge warn' : 'badge good'}>{count > 0 ? whole(count) : 'None'}</span>
        </div>
        <p class="muted">{children}</p>
      </div>
      {count > 0 && (
        <div class="row">
          {shown.map((id) => (
            <a
              key={id}
              class="chip"
              href={addressOf({ group: open.group.name, view: 'matches', side: open.side, node: id })}
            >
              <PersonLabel brief {...personOf(id)} />
            </a>
          ))}
          {count > shown.length && <span class="muted small">and {whole(count - shown.length)} more</span>}
          {examples.length > most && (
            <button class="button quiet" onClick={() => setMost(5 * most)}>
              Show more
            </button>
          )}
        </div>
      )}
    </section>
  );
}
