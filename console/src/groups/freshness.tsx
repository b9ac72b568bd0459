import type { JSX } from 'preact';
import type { Group } from '../api/shapes.js';
import type { Tone } from '../ui/notice.js';
import { memberWords, sideNames } from '../words/model-words.js';
import { counted, whole } from '../words/numbers.js';

export const isRunning = (group?: Group): boolean => group?.lastCycle?.status === 'running';

function freshnessOf(group: Group): [Tone, string] {
  if (isRunning(group)) return ['info', 'Updating'];
  if (group.lastCycle?.status === 'failed') return ['bad', 'Last cycle failed'];
  if (!group.publishedAt) return ['plain', 'No lists yet'];
  if (group.pendingChanges > 0) return ['warn', `${counted(group.pendingChanges, 'change')} waiting`];
  return group.fresh ? ['good', 'Up to date'] : ['warn', 'New model waiting'];
}

export function Freshness({ group }: { group: Group }): JSX.Element {
  const [tone, words] = freshnessOf(group);
  return <span class={`badge dotted ${tone}`}>{words}</span>;
}

export function describeSize(group: Group): string {
  const { left, right } = group.nodes;
  const sides = sideNames(group);
  return sides
    ? `${sides.left}: ${whole(left)} · ${sides.right}: ${whole(right)}`
    : counted(left, ...memberWords(group));
}
