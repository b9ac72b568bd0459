import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { NodeView, Note, Person } from '../api/shapes.js';
import { useAction } from '../api/use-action.js';
import { useNames } from '../api/use-names.js';
import { addressOf } from '../app/address.js';
import { Icon } from '../ui/icon.js';
import { Notice, Warnings } from '../ui/notice.js';
import { Failure } from '../ui/states.js';
import { partnerSide } from '../words/model-words.js';
import { counted, whole } from '../words/numbers.js';
import { Causes } from './causes.js';
import { MatchList } from './match-list.js';
import type { OpenNode, SetExcluded } from './open-node.js';
import { WhyNot } from './why-not.js';

const MOST_EXCLUDED = 30;

interface Props extends OpenNode {
  shown: NodeView;
  loading: boolean;
  onMore: () => void;
}

/** A node's list and its exclusions, and then why another is not in it. */
export function BestMatches(props: Props): JSX.Element {
  const { api, group, node, refresh, shown } = props;
  const exclusion = useAction();
  const title = useRef<HTMLHeadingElement>(null);
  const [notes, setNotes] = useState<Note[]>([]);
  const [allowed, setAllowed] = useState<Person>();
  useEffect(() => setAllowed(undefined), [group.publishedAt]);

  const setExcluded: SetExcluded = (other, excluded) =>
    exclusion.run(async () => {
      const told = await api.setExcluded(node, other.id, excluded);
      setNotes(told);
      setAllowed(excluded || told.length > 0 ? undefined : other);
      refresh();
      // The button that was pressed is about to go.
      title.current?.focus();
    });

  const isAway = allowed && !shown.matches.some(({ id }) => id === allowed.id);
  return (
    <>
      <section class="card stack" aria-label="Best matches">
        <div class="row spread">
          <h2 ref={title} tabIndex={-1}>
            Best matches
          </h2>
          {!shown.hasChanged && <span class="muted small">{counted(shown.length, 'match', 'matches')}</span>}
        </div>
        <Failure error={exclusion.error} />
        <Warnings notes={notes} />
        {shown.excluded.length > 0 && <Exclusions {...props} setExcluded={setExcluded} />}
        <Waiting {...props} returning={isAway ? allowed : undefined} />
        {!shown.hasChanged && <List {...props} setExcluded={setExcluded} />}
      </section>
      <WhyNot {...props} setExcluded={setExcluded} />
    </>
  );
}

function Waiting({ api, group, refresh, shown, returning }: Props & { returning?: Person }): JSX.Element | null {
  const { busy, error, run } = useAction();
  if (!shown.pending && group.pendingChanges === 0) return null;
  const action = (
    <button class="button" aria-disabled={busy} onClick={() => run(() => api.startCycle().then(refresh))}>
      Run it now
    </button>
  );
  let cause = 'The group has changed since it was made, which may bring in other partners.';
  if (shown.pending) cause = 'It was made under the earlier model.';
  if (returning) cause = `${returning.name} is allowed again, and returns then if they rank high enough.`;
  if (shown.hasChanged) cause = `${shown.name} is new, or has changed their answers.`;
  return (
    <>
      <Notice tone={shown.pending ? 'warn' : 'plain'} title="This list waits for the next cycle" action={action}>
        {cause}
      </Notice>
      <Failure title="The cycle did not start" error={error} />
    </>
  );
}

function List(props: Props & { setExcluded: SetExcluded }): JSX.Element | null {
  const { group, side, node, shown, loading, onMore } = props;
  if (shown.length === 0) {
    return shown.pending ? null : (
      <>
        <strong>This list is empty.</strong>
        <Causes {...props} name={shown.name} />
        <a class="button" href={addressOf({ group: group.name, view: 'tune', side, node: node.id })}>
          <Icon name="sliders" />
          Tune the model
        </a>
      </>
    );
  }
  return (
    <>
      {shown.matches.length > 0 && <MatchList {...props} matches={shown.matches} />}
      {shown.length > shown.matches.length && (
        <button class="button" onClick={onMore}>
          {loading && <span class="spinner" />}
          Show more
        </button>
      )}
    </>
  );
}

function Exclusions(props: Props & { setExcluded: SetExcluded }): JSX.Element {
  const { group, side, shown, setExcluded } = props;
  const ids = shown.excluded.slice(0, MOST_EXCLUDED);
  const personOf = useNames(props, partnerSide(group, side), ids);
  return (
    <div class="row" role="status">
      <span class="muted small">Excluded:</span>
      {ids.map(personOf).map((person) => (
        <button
          key={person.id}
          class="chip"
          aria-label={`Undo the exclusion of ${person.name}`}
          onClick={() => setExcluded(person, false)}
        >
          <s class="clipped">{person.name}</s>
          Undo
        </button>
      ))}
      {shown.excluded.length > ids.length && (
        <span class="muted small">and {whole(shown.excluded.length - ids.length)} more</span>
      )}
    </div>
  );
}
