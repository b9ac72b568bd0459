import type { JSX } from 'preact';
import { useResource } from '../api/use-resource.js';
import { addressOf } from '../app/address.js';
import { Icon } from '../ui/icon.js';
import { Notice } from '../ui/notice.js';
import { Loaded } from '../ui/states.js';
import { partnerSide } from '../words/model-words.js';
import { verdictWords } from '../words/verdict.js';
import type { OpenNode, SetExcluded } from './open-node.js';
import { SideBySide } from './side-by-side.js';

interface Props extends OpenNode {
  other: string;
  withVerdict?: boolean;
  setExcluded: SetExcluded;
}

export function PairDetail({ api, group, node, version, other, withVerdict, setExcluded }: Props): JSX.Element {
  const resource = useResource((signal) => api.pair(node, other, signal), [version]);
  const itsList = addressOf({ group: group.name, view: 'matches', side: partnerSide(group, node.side), node: other });
  return (
    <div class="pair stack">
      <Loaded resource={resource} label="Comparing the two…">
        {(pair) => {
          const [title, cause] = verdictWords(pair, node.id, other);
          const isExcluded = pair.verdict === 'excluded';
          return (
            <>
              {withVerdict && (
                <Notice tone={pair.verdict === 'listed' ? 'good' : 'info'} title={title}>
                  {cause}
                </Notice>
              )}
              {pair.verdict !== 'self' && (
                <>
                  <SideBySide pair={pair} id={node.id} other={other} />
                  <div class="row end">
                    <a class="button quiet" href={itsList}>
                      See its own list
                    </a>
                    <button class="button" onClick={() => setExcluded(other, !isExcluded)}>
                      <Icon name={isExcluded ? 'check' : 'ban'} />
                      {isExcluded ? 'Allow this pair' : 'Exclude this pair'}
                    </button>
                  </div>
                </>
              )}
            </>
          );
        }}
      </Loaded>
    </div>
  );
}
