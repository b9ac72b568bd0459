import type { JSX } from 'preact';
import type { OpenGroup } from '../group/open-group.js';
import { SideSwitch } from '../group/side-switch.js';
import { Empty } from '../ui/states.js';
import { NodeFinder } from './node-finder.js';
import { NodePanel } from './node-panel.js';

export function MatchesView(open: OpenGroup): JSX.Element {
  const { side, place } = open;
  return (
    <div class={place.node ? 'browse chosen' : 'browse'}>
      <section class="card finder stack tight" aria-label="People">
        <SideSwitch {...open} />
        <NodeFinder key={side} {...open} />
      </section>
      {place.node ? (
        <NodePanel key={`${side} ${place.node}`} {...open} node={{ side, id: place.node }} />
      ) : (
        <div class="card unchosen">
          <Empty icon="search" title="Choose someone">
            See their best matches, and what each one’s score is made of.
          </Empty>
        </div>
      )}
    </div>
  );
}
