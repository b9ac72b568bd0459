import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { AssignmentFigures, CurrentAssignment } from '../api/shapes.js';
import { useCount } from '../api/use-count.js';
import { useNames } from '../api/use-names.js';
import { Figure } from '../charts/figure.js';
import { Notice } from '../ui/notice.js';
import { PersonLabel } from '../ui/person.js';
import { Loaded } from '../ui/states.js';
import { hasTwoSides, partnerSide, sideName } from '../words/model-words.js';
import { ago, counted, percent, whole } from '../words/numbers.js';
import { Loads } from './loads.js';
import type { OpenAssignment } from './open-assignment.js';
import { PairDialog } from './pair-dialog.js';

type Props = OpenAssignment & { figures: AssignmentFigures };

const PROOFS: Record<CurrentAssignment['proof'], string> = {
  optimal: 'the best for the goal',
  stable: 'a stable set',
  'most-pairs': 'as many as can be made',
  none: 'not proven the best',
};

export function AtAGlance(open: OpenAssignment): JSX.Element {
  const resource = useCount((signal) => open.api.assignment.figures(signal), open.version);
  return (
    <Loaded resource={resource} label="Counting the pairs…">
      {(figures) =>
        figures && (
          <>
            <Attention {...open} figures={figures} />
            <Figures {...open} figures={figures} />
            <div class="halves">
              {hasTwoSides(open.group) && <Loads {...open} loads={figures.loads} />}
              {figures.pairs > 0 && <LowestScores {...open} figures={figures} />}
            </div>
          </>
        )
      }
    </Loaded>
  );
}

function Figures({ current, figures: { placed, unplaced, pairs, lost, lowest, median } }: Props): JSX.Element {
  const wasLimited = current.settings.keepCurrent || current.kept > 0;
  const proof = lost > 0 || wasLimited ? `made ${ago(current.assignedAt)}` : PROOFS[current.proof];
  return (
    <dl class="figures">
      <Figure name="Have a partner" value={whole(placed)}>
        {unplaced > 0 ? `${whole(unplaced)} still to place` : 'nobody is left out'}
      </Figure>
      <Figure name="Pairs" value={whole(pairs)}>
        {current.round === null ? proof : `round “${current.round}”`}
      </Figure>
      <Figure name="Typical score" value={median === null ? '–' : percent(median)}>
        half score higher
      </Figure>
      <Figure name="Lowest score" value={lowest[0] ? percent(lowest[0].score) : '–'}>
        of any pair
      </Figure>
    </dl>
  );
}

/** What the organiser may want to act on. */
function Attention(props: Props): JSX.Element {
  const { group, current, figures } = props;
  const { newcomers, lost, unplaced } = figures;
  const { unmet, fillingRightMax } = current;
  const personOf = useNames(
    props,
    'right',
    unmet.first.map(({ referenceId }) => referenceId),
  );
  const changes = [
    newcomers > 0 && `${counted(newcomers, 'newcomer has', 'newcomers have')} joined.`,
    lost > 0 && `${counted(lost, 'place has', 'places have')} come open.`,
  ].filter(Boolean);
  return (
    <>
      {changes.length > 0 && (
        <Notice tone="info" title={`Since this assignment: ${changes.join(' ')}`}>
          “Place only the newcomers” fills what is open, and leaves everyone else as they are. “Assign again” finds the
          best pairs overall.
        </Notice>
      )}
      {fillingRightMax !== null && unplaced > 0 && (
        <Notice tone="warn" title="Some places stay open for lack of room">
          {sideName(group, 'right')}: there would be room if each took up to {whole(fillingRightMax)}.
        </Notice>
      )}
      {unmet.count > 0 && (
        <Notice tone="warn" title={`${sideName(group, 'right')}: ${whole(unmet.count)} got fewer than their minimum`}>
          <details>
            <summary>See who, and why</summary>
            <ul>
              {unmet.first.map(({ referenceId, partners, minimum, reason }) => (
                <li key={referenceId}>
                  <bdi>{personOf(referenceId).name}</bdi> got {partners} of {minimum}. {reason}
                </li>
              ))}
            </ul>
            {unmet.count > unmet.first.length && `And ${whole(unmet.count - unmet.first.length)} more.`}
          </details>
        </Notice>
      )}
    </>
  );
}

function LowestScores(props: Props): JSX.Element {
  const { lowest } = props.figures;
  const [opened, setOpened] = useState<(typeof lowest)[number]>();
  const leftOf = useNames(
    props,
    'left',
    lowest.map(({ left }) => left),
  );
  const rightOf = useNames(
    props,
    partnerSide(props.group, 'left'),
    lowest.map(({ right }) => right),
  );
  return (
    <section class="card stack tight" aria-label="Lowest scores">
      <div>
        <h2>Lowest scores</h2>
        <p class="muted">The pairs that most need a second look.</p>
      </div>
      <ol class="lowest">
        {lowest.map((pair) => (
          <li key={JSON.stringify(pair)}>
            <button aria-haspopup="dialog" onClick={() => setOpened(pair)}>
              <PersonLabel brief {...leftOf(pair.left)} /> <span class="muted">with</span>{' '}
              <PersonLabel brief {...rightOf(pair.right)} /> <span class="score">{percent(pair.score)}</span>
            </button>
          </li>
        ))}
      </ol>
      {opened && (
        <PairDialog
          {...props}
          node={{ side: 'left', id: opened.left }}
          people={[leftOf(opened.left), rightOf(opened.right)]}
          score={opened.score}
          onClose={() => setOpened(undefined)}
        />
      )}
    </section>
  );
}
