import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Group, PersonChange, UpdateView } from '../api/shapes.js';
import { storeUpdate, type Update } from '../api/upload-api.js';
import { useAction } from '../api/use-action.js';
import { Notice, type Tone } from '../ui/notice.js';
import { PersonLabel } from '../ui/person.js';
import { Failure } from '../ui/states.js';
import { Remarks } from '../upload/remarks.js';
import { sideNames } from '../words/model-words.js';
import { whole } from '../words/numbers.js';

const FIRST_SHOWN = 10;
const KINDS: [PersonChange['change'], title: string, Tone][] = [
  ['added', 'Joined', 'good'],
  ['deleted', 'Left', 'warn'],
  ['updated', 'Changed', 'info'],
];

interface Props {
  group: Group;
  update: Update;
  preview: UpdateView;
  onStored: () => void;
}

export function Changes({ group, update, preview, onStored }: Props): JSX.Element {
  const [confirm, setConfirm] = useState(false);
  const { busy, error, run, cancel } = useAction();
  useEffect(() => cancel, []);
  const needsConfirmation = preview.notes.some(({ code }) => code === 'confirmation-needed');
  const kinds = KINDS.filter(([kind]) => preview[kind] > 0);
  const remarks = <Remarks notes={preview.notes} />;
  if (kinds.length === 0) {
    return (
      <>
        {remarks}
        <Notice tone="good">Nobody has joined, left or changed, so there is nothing to store.</Notice>
      </>
    );
  }
  return (
    <>
      {remarks}
      {kinds.map(([kind, title, tone]) => (
        <People
          key={kind}
          {...{ group, title, tone }}
          count={preview[kind]}
          people={preview.people.filter(({ change }) => change === kind)}
        />
      ))}
      <form
        class="card stack"
        onSubmit={(event) => {
          event.preventDefault();
          run((signal) => storeUpdate(group, { ...update, confirm }, signal).then(onStored));
        }}
      >
        {needsConfirmation && (
          <Notice tone="warn" title="Over half of a side would leave">
            Check that each file is on its own side, and holds everyone.
            <label class="check">
              <input type="checkbox" required checked={confirm} onChange={() => setConfirm(!confirm)} />
              Yes, remove them
            </label>
          </Notice>
        )}
        <div class="row spread">
          <p class="muted">Unchanged: {whole(preview.unchanged)}. Nothing is stored yet.</p>
          <button class="button primary" aria-disabled={busy}>
            {busy && <span class="spinner" />}
            Update the group
          </button>
        </div>
        <Failure title="Nothing was stored" error={error} />
      </form>
    </>
  );
}

interface PeopleProps {
  group: Group;
  title: string;
  tone: Tone;
  count: number;
  people: PersonChange[];
}

function People({ group, title, tone, count, people }: PeopleProps): JSX.Element {
  const [most, setMost] = useState(FIRST_SHOWN);
  const shown = people.slice(0, most);
  return (
    <section class="card stack tight" aria-label={title}>
      <div class="row">
        <h2>{title}</h2>
        <span class={`badge ${tone}`}>{whole(count)}</span>
      </div>
      <ul class="reasons">
        {shown.map(({ side, id, name, answers }) => (
          <li key={`${side} ${id}`} class="person-change">
            <PersonLabel id={id} name={name} caption={sideNames(group)?.[side]} />
            {answers.length > 0 && (
              <dl>
                {answers.map(({ column, before, after }) => (
                  <div key={column}>
                    <dt class="muted small">{column}</dt>
                    <dd>
                      <del>{before || 'blank'}</del> → <ins>{after || 'blank'}</ins>
                    </dd>
                  </div>
                ))}
              </dl>
            )}
          </li>
        ))}
      </ul>
      {count > shown.length && (
        <div class="row">
          <span class="muted small">and {whole(count - shown.length)} more</span>
          {people.length > most && (
            <button class="button quiet" onClick={() => setMost(5 * most)}>
              Show more
            </button>
          )}
        </div>
      )}
    </section>
  );
}
