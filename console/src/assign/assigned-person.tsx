import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { idPair } from '../api/assignment-api.js';
import type { AssignedNode, Person } from '../api/shapes.js';
import { useAction } from '../api/use-action.js';
import { addressOf } from '../app/address.js';
import { Icon } from '../ui/icon.js';
import { PersonLabel } from '../ui/person.js';
import { Failure } from '../ui/states.js';
import { percent, whole } from '../words/numbers.js';
import { openPlaceWords } from '../words/open-places.js';
import { ChoosePartner } from './choose-partner.js';
import type { OpenAssignment } from './open-assignment.js';
import { PairDialog } from './pair-dialog.js';

interface Props extends OpenAssignment {
  person: Person;
  assigned: AssignedNode;
  partnerOf: (id: string) => Person;
}

export function AssignedPerson({ person, assigned, partnerOf, ...open }: Props): JSX.Element {
  const { api, group, side, current, isRunning, refresh } = open;
  const [opened, setOpened] = useState<{ id: string; score: number }>();
  const [isChoosing, setChoosing] = useState(false);
  const { busy, error, run } = useAction();
  const link = useRef<HTMLAnchorElement>(null);
  const node = { side, id: person.id };
  const [reasons, hidden] = [openPlaceWords(assigned, group), assigned.count - assigned.places.length];
  const isUnplaced = side === 'left' && reasons.length > 0 && (assigned.count > 0 || assigned.isNewcomer);

  function change(write: () => Promise<unknown>): void {
    if (!isRunning) run(() => write().then(refresh));
  }

  function setForbidden(other: string, forbidden: boolean): void {
    change(() => api.setExcluded(node, other, forbidden));
    // The button that was pressed is about to go.
    link.current?.focus({ preventScroll: true });
  }

  return (
    <li aria-label={person.name}>
      <a ref={link} class="person" href={addressOf({ group: group.name, view: 'matches', side, node: person.id })}>
        <PersonLabel {...person} />
      </a>
      <div class="places">
        {assigned.places.map(({ partner: id, score, isNamed, isChosen }) => {
          if (id === null) return null;
          const partner = partnerOf(id);
          const both = `${person.name} with ${partner.name}`;
          return (
            <div key={id} class="place">
              <button
                class="partner"
                aria-haspopup="dialog"
                title="Compare their answers"
                onClick={() => setOpened({ id, score: score! })}
              >
                <PersonLabel brief {...partner} />{' '}
                {isChosen && current.settings.keepCurrent && <span class="badge info">New</span>}{' '}
                <span class="score">{percent(score!)}</span>
              </button>
              <button
                class="button quiet"
                aria-label={`Keep ${both}`}
                aria-pressed={isNamed}
                aria-disabled={busy || isRunning}
                onClick={() => change(() => api.assignment.setKept(idPair(node, id), !isNamed))}
              >
                <Icon name="pin" />
                Keep
              </button>
              <button
                class="button quiet"
                aria-label={`Forbid ${both}`}
                aria-disabled={busy || isRunning}
                onClick={() => setForbidden(id, true)}
              >
                <Icon name="ban" />
                Forbid
              </button>
            </div>
          );
        })}
        {hidden > 0 && <p class="muted small">The download has {whole(hidden)} more.</p>}
        {reasons.length > 0 && (
          <p class="open-place">
            {isUnplaced && <span class="badge warn">{assigned.isNewcomer ? 'Newcomer' : 'Unplaced'}</span>}{' '}
            <span class="muted">{reasons.join(' ')}</span>
          </p>
        )}
        {assigned.forbidden.length > 0 && (
          <div class="row">
            <span class="muted small">Forbidden:</span>
            {assigned.forbidden.map((id) => (
              <button
                key={id}
                class="chip"
                aria-label={`Undo the ban on ${person.name} with ${partnerOf(id).name}`}
                onClick={() => setForbidden(id, false)}
              >
                <s class="clipped">{partnerOf(id).name}</s>
                Undo
              </button>
            ))}
          </div>
        )}
        <Failure error={error} />
      </div>
      {side === 'left' && (
        <button
          class="button quiet choose"
          aria-label={`Choose a partner for ${person.name}`}
          aria-haspopup="dialog"
          aria-disabled={isRunning}
          onClick={() => setChoosing(!isRunning)}
        >
          Choose…
        </button>
      )}
      {opened !== undefined && (
        <PairDialog
          {...open}
          node={node}
          people={[person, partnerOf(opened.id)]}
          score={opened.score}
          onClose={() => setOpened(undefined)}
        />
      )}
      {isChoosing && <ChoosePartner {...open} {...{ person, isUnplaced }} onClose={() => setChoosing(false)} />}
    </li>
  );
}
