import type { JSX } from 'preact';
import { addressOf } from '../app/address.js';
import { hasTwoSides, sideName } from '../words/model-words.js';
import { compact } from '../words/numbers.js';
import type { OpenGroup } from './open-group.js';

export function SideSwitch({ group, place, side: current }: OpenGroup): JSX.Element | null {
  if (!hasTwoSides(group)) return null;
  return (
    <nav class="segments" aria-label="Whose lists">
      {(['left', 'right'] as const).map((side) => (
        <a key={side} href={addressOf({ group: group.name, view: place.view, side })} aria-current={side === current}>
          <span class="clipped">{sideName(group, side)}</span>
          <span class="muted small">{compact(group.nodes[side])}</span>
        </a>
      ))}
    </nav>
  );
}
