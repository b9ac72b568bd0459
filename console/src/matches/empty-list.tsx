import type { JSX } from 'preact';
import type { Emptiness } from '../api/shapes.js';
import { useResource } from '../api/use-resource.js';
import { addressOf } from '../app/address.js';
import { Icon } from '../ui/icon.js';
import { Loaded } from '../ui/states.js';
import { labelWords } from '../words/model-words.js';
import { counted, percent, whole } from '../words/numbers.js';
import type { OpenNode } from './open-node.js';

/** What became of the possible partners of a node that has no match. */
export function EmptyList({ api, group, side, node, version }: OpenNode): JSX.Element {
  const emptiness = useResource((signal) => api.emptiness(node, signal), [version]);
  return (
    <Loaded resource={emptiness} label="Looking for the cause…">
      {(found) => (
        <>
          <p>
            <strong>This list is empty.</strong> {leadOf(found)}
          </p>
          <ul class="causes">
            {causesOf(found).map(([cause, count]) => (
              <li key={cause}>
                <span>{cause}</span>
                <span class="bar" aria-hidden="true">
                  <span style={{ width: `${(100 * count) / found.partners}%` }} />
                </span>
                <span class="score">{whole(count)}</span>
              </li>
            ))}
          </ul>
          <a class="button" href={addressOf({ group: group.name, view: 'tune', side, node: node.id })}>
            <Icon name="sliders" />
            Tune the model
          </a>
        </>
      )}
    </Loaded>
  );
}

function leadOf(found: Emptiness): string {
  if (found.partners === 0) return 'There is no other node to match it with.';
  const best = found.bestScore === null ? '' : ` The best that the rules allow scores ${percent(found.bestScore)}.`;
  return `It has ${counted(found.partners, 'possible partner')}.${best}`;
}

function causesOf({ byRule, excluded, belowThreshold }: Emptiness): [string, number][] {
  const causes: [string, number][] = [
    ...byRule.map(({ rule, count }): [string, number] => [`Fail the rule “${labelWords(rule)}”`, count]),
    ['Are excluded', excluded],
    ['Score too low', belowThreshold],
  ];
  return causes.filter(([, count]) => count > 0);
}
