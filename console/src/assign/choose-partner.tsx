import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Pair, Person } from '../api/shapes.js';
import { useAction } from '../api/use-action.js';
import { useResource } from '../api/use-resource.js';
import { Causes } from '../matches/causes.js';
import { NodePicker } from '../matches/node-picker.js';
import { PairDetail } from '../matches/pair-detail.js';
import { Dialog } from '../ui/dialog.js';
import { Failure } from '../ui/states.js';
import { partnerSide } from '../words/model-words.js';
import type { OpenAssignment } from './open-assignment.js';

const SUGGESTIONS = 5;

interface Props extends OpenAssignment {
  person: Person;
  /** Shows what stands between the person and each possible partner. */
  isUnplaced: boolean;
  onClose: () => void;
}

/** Pairs a left node by hand. The pair is kept from then on. */
export function ChoosePartner({ person, isUnplaced, onClose, ...open }: Props): JSX.Element {
  const { api, group, current, start, refresh } = open;
  const [other, setOther] = useState<string>();
  const { busy, error, run, cancel } = useAction();
  const node = { side: 'left', id: person.id } as const;

  function action({ verdict, partner }: Pair, close: () => void): JSX.Element {
    const overrideRules = verdict === 'rule' || current.settings.overrideRules;
    const work = (signal: AbortSignal): Promise<void> =>
      verdict === 'excluded'
        ? api.setExcluded(node, partner.id, false).then(refresh)
        : start({ keepCurrent: true, pair: [node.id, partner.id], overrideRules }, signal).then(close);
    return (
      <button class="button primary" aria-disabled={busy} onClick={() => run(work)}>
        {verdict === 'excluded' ? 'Allow this pair' : verdict === 'rule' ? 'Pair them anyway' : 'Pair them'}
      </button>
    );
  }

  return (
    <Dialog wide title={`A partner for ${person.name}`} onClose={() => (cancel(), onClose())}>
      {(close) => (
        <>
          <p class="muted">
            The pair that you choose is kept. Other pairs stay, unless one must make room, and open places are filled.
          </p>
          <NodePicker
            api={api}
            side={partnerSide(group, 'left')}
            label="The partner"
            placeholder="Find by name or any answer"
            onPick={setOther}
          />
          <Suggestions {...open} id={person.id} onPick={setOther} />
          {other === undefined && isUnplaced && <Causes {...open} node={node} name={person.name} />}
          {other !== undefined && (
            <PairDetail key={other} {...open} {...{ node, other }} verdicts={['self', 'excluded', 'rule']} unbalanced>
              {(pair) => action(pair, close)}
            </PairDetail>
          )}
          <Failure error={error} />
        </>
      )}
    </Dialog>
  );
}

function Suggestions({
  api,
  version,
  id,
  onPick,
}: OpenAssignment & { id: string; onPick: (id: string) => void }): JSX.Element | null {
  const { value } = useResource((signal) => api.node({ side: 'left', id }, SUGGESTIONS, signal), [version]);
  if (!value?.matches.length) return null;
  return (
    <div class="row">
      <span class="muted small">Best matches:</span>
      {value.matches.map((match) => (
        <button key={match.id} class="chip" onClick={() => onPick(match.id)}>
          <span class="clipped">{match.name}</span>
        </button>
      ))}
    </div>
  );
}
