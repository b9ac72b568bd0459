import type { JSX } from 'preact';
import { goTo } from '../app/address.js';
import { partnerSide } from '../words/model-words.js';
import { NodePicker } from './node-picker.js';
import type { OpenNode, SetExcluded } from './open-node.js';
import { PairActions } from './pair-actions.js';
import { PairDetail } from './pair-detail.js';

export function WhyNot(props: OpenNode & { setExcluded: SetExcluded }): JSX.Element {
  const { api, group, side, place } = props;
  return (
    <section class="card stack" aria-label="Why not this one?">
      <div>
        <h2>Why not this one?</h2>
        <p class="muted">Name a partner that you expected, and see what keeps them out.</p>
      </div>
      <NodePicker
        api={api}
        side={partnerSide(group, side)}
        label="The partner you expected"
        placeholder="Find by name or any answer"
        onPick={(other) => goTo({ ...place, other })}
      />
      {place.other && (
        <PairDetail key={place.other} {...props} other={place.other} verdicts="all">
          {(pair) => <PairActions {...props} pair={pair} />}
        </PairDetail>
      )}
    </section>
  );
}
