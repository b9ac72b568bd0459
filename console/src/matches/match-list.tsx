import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { NodeView } from '../api/shapes.js';
import { Icon } from '../ui/icon.js';
import { Legend, ShareBar } from '../ui/share-bar.js';
import { percent } from '../words/numbers.js';
import { exactPercent } from '../words/scores.js';
import { PersonLabel } from '../ui/person.js';
import type { OpenNode, SetExcluded } from './open-node.js';
import { PairActions } from './pair-actions.js';
import { PairDetail } from './pair-detail.js';

interface Props extends OpenNode {
  matches: NodeView['matches'];
  setExcluded: SetExcluded;
}

export function MatchList({ matches, ...open }: Props): JSX.Element {
  const [opened, setOpened] = useState<string>();
  return (
    <>
      <Legend shares={matches[0].shares} />
      <ol class="matches">
        {matches.map((match) => (
          <li key={match.id}>
            <button
              class="match"
              aria-expanded={opened === match.id}
              onClick={() => setOpened(opened === match.id ? undefined : match.id)}
            >
              <span class="rank">{match.rank}</span>
              <PersonLabel {...match} />
              <ShareBar shares={match.shares} score={match.score} />
              <span class="score" title={exactPercent(match.score)}>
                {percent(match.score)}
              </span>
              <Icon name="chevron" />
            </button>
            {opened === match.id && (
              <PairDetail {...open} other={match.id}>
                {(pair) => <PairActions {...open} pair={pair} />}
              </PairDetail>
            )}
          </li>
        ))}
      </ol>
    </>
  );
}
