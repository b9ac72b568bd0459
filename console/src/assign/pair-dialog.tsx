import type { JSX } from 'preact';
import type { NodeKey } from '../api/group-api.js';
import type { Person } from '../api/shapes.js';
import { useAction } from '../api/use-action.js';
import { PairDetail } from '../matches/pair-detail.js';
import { Dialog } from '../ui/dialog.js';
import { Icon } from '../ui/icon.js';
import { Failure } from '../ui/states.js';
import { percent } from '../words/numbers.js';
import type { OpenAssignment } from './open-assignment.js';

interface Props extends OpenAssignment {
  node: NodeKey;
  /** The node, and its partner. */
  people: [Person, Person];
  /** As it was assigned. */
  score: number;
  onClose: () => void;
}

/** The answers of an assigned pair, side by side. */
export function PairDialog({ people: [person, partner], score, onClose, ...open }: Props): JSX.Element {
  const { api, node, isRunning, refresh } = open;
  const { busy, error, run } = useAction();
  return (
    <Dialog wide title={`${person.name} and ${partner.name}`} onClose={onClose}>
      {(close) => (
        <>
          <PairDetail {...open} other={partner.id} verdicts={['rule']} unbalanced />
          <p class="muted small">They scored {percent(score)} when they were assigned.</p>
          <Failure error={error} />
          <div class="row end">
            <button
              class="button"
              aria-disabled={busy || isRunning}
              onClick={() => isRunning || run(() => api.setExcluded(node, partner.id, true).then(close).then(refresh))}
            >
              <Icon name="ban" />
              Forbid this pair
            </button>
          </div>
        </>
      )}
    </Dialog>
  );
}
