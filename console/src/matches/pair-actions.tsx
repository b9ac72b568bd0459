import type { JSX } from 'preact';
import type { Pair } from '../api/shapes.js';
import { addressOf } from '../app/address.js';
import { Icon } from '../ui/icon.js';
import { partnerSide } from '../words/model-words.js';
import type { OpenNode, SetExcluded } from './open-node.js';

export function PairActions({
  group,
  node,
  pair,
  setExcluded,
}: OpenNode & { pair: Pair; setExcluded: SetExcluded }): JSX.Element {
  const { partner } = pair;
  const isExcluded = pair.verdict === 'excluded';
  const side = partnerSide(group, node.side);
  return (
    <>
      <a class="button quiet" href={addressOf({ group: group.name, view: 'matches', side, node: partner.id })}>
        <span class="clipped">See the list of {partner.name}</span>
      </a>
      <button class="button" onClick={() => setExcluded(partner, !isExcluded)}>
        <Icon name={isExcluded ? 'check' : 'ban'} />
        {isExcluded ? 'Allow this pair' : 'Exclude this pair'}
      </button>
    </>
  );
}
