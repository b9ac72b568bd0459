import type { ComponentChildren, JSX } from 'preact';
import { useNames } from '../api/use-names.js';
import type { Resource } from '../api/use-resource.js';
import { goTo } from '../app/address.js';
import type { OpenGroup } from '../group/open-group.js';
import { SideSwitch } from '../group/side-switch.js';
import { NodePicker } from '../matches/node-picker.js';
import { Icon } from '../ui/icon.js';
import { Notice, Warnings } from '../ui/notice.js';
import { PersonLabel } from '../ui/person.js';
import { ShareBar } from '../ui/share-bar.js';
import { Loaded } from '../ui/states.js';
import { partnerSide } from '../words/model-words.js';
import { percent, whole } from '../words/numbers.js';
import { tallyOf } from './movements.js';
import type { ListPreview } from './use-preview.js';

const MOST_SHOWN = 10;
const MOST_GONE = 5;

interface Props extends OpenGroup {
  preview: Resource<ListPreview | null>;
  /** Of the person whose list it is. */
  name?: string | null;
  /** While a control is marked, the server's words for the same fault would only confuse. */
  waits: boolean;
  children: ComponentChildren;
}

export function PreviewPanel({ preview, name, waits, children, ...open }: Props): JSX.Element {
  const { api, group, side, place } = open;
  return (
    <section class="card preview stack" aria-label="Preview">
      <div class="row spread">
        <h2>{name ? `The list of ${name}` : 'Preview'}</h2>
        {preview.loading && preview.value && <span class="spinner" />}
      </div>
      <div class="preview-choice">
        <SideSwitch {...open} />
        <NodePicker
          key={side}
          api={api}
          side={side}
          label="Preview another person"
          placeholder="Preview another person"
          onPick={(node) => goTo({ ...place, node })}
        />
      </div>
      {waits ? (
        <Notice tone="plain">The preview waits until you have mended what is marked in red.</Notice>
      ) : (
        <Loaded resource={preview}>
          {(value) =>
            value ? (
              <Changes open={open} list={value} busy={preview.loading} />
            ) : (
              <p class="muted">There is nobody to try it on.</p>
            )
          }
        </Loaded>
      )}
      {children}
      {group.pendingChanges > 0 && (
        <p class="muted small">The preview also takes in the changes that wait for a cycle.</p>
      )}
    </section>
  );
}

function Changes({ open, list, busy }: { open: OpenGroup; list: ListPreview; busy: boolean }): JSX.Element {
  const { matches, moves, gone, notes } = list;
  const shown = [...matches.slice(0, MOST_SHOWN), ...gone.slice(0, MOST_GONE)].map(({ id }) => id);
  const personOf = useNames(open, partnerSide(open.group, open.side), shown.sort());
  return (
    <div class="stack tight" aria-busy={busy}>
      <Warnings notes={notes} />
      {notes.some(({ code }) => code === 'balance-not-fitted') && (
        <p class="muted small">
          The preview does not even out who is listed. That shows under Matches once it is saved.
        </p>
      )}
      <p class="muted" role="status">
        {tallyOf({ moves, gone })}
      </p>
      <ol class="matches">
        {matches.slice(0, MOST_SHOWN).map(({ id, rank, score, shares }, index) => (
          <li key={id} class="match">
            <span class="rank">{rank}</span>
            <strong class="clipped">
              <PersonLabel brief {...personOf(id)} />
            </strong>
            <ShareBar shares={shares} />
            <span class="score">{percent(score)}</span>
            <Move move={moves[index]} />
          </li>
        ))}
        {gone.slice(0, MOST_GONE).map(({ id, rank }) => (
          <li key={id} class="match gone">
            <span class="rank" />
            <s class="clipped muted">
              <PersonLabel brief {...personOf(id)} />
            </s>
            <span class="muted small">was number {rank}</span>
            <span class="badge bad">Gone</span>
          </li>
        ))}
      </ol>
      {matches.length === 0 && <p>With this model, the list is empty.</p>}
      {matches.length > MOST_SHOWN && (
        <p class="muted small">
          The first {MOST_SHOWN} of {whole(matches.length)} are shown.
        </p>
      )}
    </div>
  );
}

function Move({ move }: { move: number | 'new' }): JSX.Element {
  if (move === 'new') return <span class="badge info">New</span>;
  if (move === 0) return <span />;
  const way = move > 0 ? 'up' : 'down';
  return (
    <span class={move > 0 ? 'badge good' : 'badge warn'} role="img" aria-label={`${way} ${Math.abs(move)}`}>
      <Icon name={way} />
      {Math.abs(move)}
    </span>
  );
}
