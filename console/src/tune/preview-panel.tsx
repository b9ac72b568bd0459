import type { JSX } from 'preact';
import type { Model, Preview } from '../api/shapes.js';
import { useResource } from '../api/use-resource.js';
import { goTo } from '../app/address.js';
import type { OpenGroup } from '../group/open-group.js';
import { SideSwitch } from '../group/side-switch.js';
import { NodePicker } from '../matches/node-picker.js';
import { Icon } from '../ui/icon.js';
import { Warnings } from '../ui/notice.js';
import { ShareBar } from '../ui/share-bar.js';
import { Loaded } from '../ui/states.js';
import { percent, whole } from '../words/numbers.js';
import { type Movements, movementsOf } from './movements.js';

const MOST_SHOWN = 10;
const MOST_GONE = 5;

export function PreviewPanel({ model, ...open }: OpenGroup & { model: Model }): JSX.Element {
  const { api, group, side, place, version } = open;
  const preview = useResource(
    async (signal) => {
      const id = place.node ?? (await api.find({ side, limit: 1 }, signal)).items.at(0)?.id;
      return id === undefined ? null : { id, ...(await api.preview({ side, id }, model, signal)) };
    },
    [JSON.stringify(model), side, place.node, version],
    { debounceMs: 150 },
  );
  return (
    <section class="card preview stack" aria-label="Preview">
      <div class="row spread">
        <h2>{preview.value ? `The list of ${preview.value.id}` : 'Preview'}</h2>
        {preview.loading && preview.value && <span class="spinner" />}
      </div>
      <div class="preview-choice">
        <SideSwitch {...open} />
        <NodePicker
          key={side}
          api={api}
          side={side}
          label="Preview another node"
          placeholder="Preview another node"
          onPick={(node) => goTo({ ...place, node })}
        />
      </div>
      <Loaded resource={preview}>
        {(value) =>
          value ? <Changes {...value} busy={preview.loading} /> : <p class="muted">There is no node to try it on.</p>
        }
      </Loaded>
      {group.pendingChanges > 0 && (
        <p class="muted small">The preview also takes in the changes that wait for a cycle.</p>
      )}
    </section>
  );
}

function Changes({ published, matches, notes, busy }: Preview & { busy: boolean }): JSX.Element {
  const movements = movementsOf(
    published,
    matches.map(({ id }) => id),
  );
  const { moves, gone } = movements;
  return (
    <div class="stack tight" aria-busy={busy}>
      <Warnings notes={notes} />
      <p class="muted" role="status">
        {tallyOf(movements)}
      </p>
      <ol class="matches">
        {matches.slice(0, MOST_SHOWN).map(({ id, rank, score, shares }, index) => (
          <li key={id} class="match">
            <span class="rank">{rank}</span>
            <strong class="clipped">{id}</strong>
            <ShareBar shares={shares} />
            <span class="score">{percent(score)}</span>
            <Move move={moves[index]} />
          </li>
        ))}
        {gone.slice(0, MOST_GONE).map(({ id, rank }) => (
          <li key={id} class="match gone">
            <span class="rank" />
            <s class="clipped muted">{id}</s>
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

function tallyOf({ moves, gone }: Movements): string {
  const counts = {
    'moved up': moves.filter((move) => move !== 'new' && move > 0).length,
    'moved down': moves.filter((move) => move !== 'new' && move < 0).length,
    new: moves.filter((move) => move === 'new').length,
    gone: gone.length,
  };
  const parts = Object.entries(counts).flatMap(([words, count]) => (count > 0 ? [`${whole(count)} ${words}`] : []));
  return parts.join(' · ') || 'The same order as the saved list.';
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
