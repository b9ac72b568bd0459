import type { JSX } from 'preact';
import type { Emptiness, Group } from '../api/shapes.js';
import { useResource } from '../api/use-resource.js';
import { Loaded } from '../ui/states.js';
import { sideNames } from '../words/model-words.js';
import { counted, percent, whole } from '../words/numbers.js';
import { ruleSentence } from '../words/rule-words.js';
import { exactPercent, percentUnder } from '../words/scores.js';
import type { OpenNode } from './open-node.js';

/** What becomes of a node's possible partners, on today's values. Each counts under the first thing that stops it. */
export function Causes({ api, group, node, version, name }: OpenNode & { name: string }): JSX.Element {
  const emptiness = useResource((signal) => api.emptiness(node, signal), [version]);
  return (
    <Loaded resource={emptiness} label="Looking for the cause…">
      {(found) =>
        found && (
          <>
            <p>{leadOf(found, name)}</p>
            <ul class="causes">
              {causesOf(found, group, name).map(([cause, count]) => (
                <li key={cause}>
                  <span>{cause}</span>
                  <span class="bar" aria-hidden="true">
                    <span style={{ width: `${(100 * count) / found.partners}%` }} />
                  </span>
                  <span class="score">{whole(count)}</span>
                </li>
              ))}
            </ul>
          </>
        )
      }
    </Loaded>
  );
}

function leadOf({ partners, bestScore, threshold }: Emptiness, name: string): string {
  if (partners === 0) return `There is nobody to match ${name} with.`;
  const lead = `${name} has ${counted(partners, 'possible partner')}.`;
  if (bestScore === null) return lead;
  if (bestScore > threshold) return `${lead} The best that the rules allow scores ${percent(bestScore)}.`;
  return `${lead} The best that the rules allow scores ${percentUnder(bestScore, threshold)}, and a match needs more than ${exactPercent(threshold)}.`;
}

function causesOf(found: Emptiness, group: Group, name: string): [string, number][] {
  const byRule = found.ruleFacts.map(({ rule, isWishUnreadable }, at): [string, number] => [
    ruleSentence(rule, sideNames(group)) +
      (isWishUnreadable ? ` ${name}’s own wish cannot be read, so nobody passes.` : ''),
    found.byRule[at].count,
  ]);
  const barred: [string, number][] = [
    ...byRule,
    ['Are excluded', found.excluded],
    ['Score too low', found.belowThreshold],
  ];
  const allowed = barred.reduce((left, [, count]) => left - count, found.partners);
  return [...barred, ['Are allowed', allowed] as [string, number]].filter(([, count]) => count > 0);
}
