import type { ComponentChildren, JSX } from 'preact';
import type { Pair } from '../api/shapes.js';
import { useResource } from '../api/use-resource.js';
import { Notice } from '../ui/notice.js';
import { Loaded } from '../ui/states.js';
import { verdictWords } from '../words/verdict.js';
import type { OpenNode } from './open-node.js';
import { SideBySide } from './side-by-side.js';

interface Props extends OpenNode {
  other: string;
  /** Those that are told above the answers. */
  verdicts?: 'all' | Pair['verdict'][];
  /** Scores the pair as an assignment does. */
  unbalanced?: boolean;
  /** What can be done with the pair. */
  children?: (pair: Pair) => ComponentChildren;
}

/** Balance is the last field, once a cycle has fitted it. */
function withoutBalance(pair: Pair): Pair {
  const [fields, last] = [pair.fields.slice(0, -1), pair.fields.at(-1)];
  if (last?.compare !== 'boost' || !('(allowance)' in { ...last.values, ...last.partnerValues }) || fields.length === 0)
    return pair;
  const total = fields.reduce((sum, { weight }) => sum + weight, 0);
  const shared = fields.map((field) => ({ ...field, share: (field.share * (total + last.weight)) / total }));
  return { ...pair, fields: shared, score: Number(shared.reduce((sum, { share }) => sum + share, 0).toFixed(6)) };
}

export function PairDetail({
  api,
  group,
  node,
  version,
  other,
  verdicts = [],
  unbalanced,
  children,
}: Props): JSX.Element {
  const resource = useResource(
    async (signal) => {
      const pair = await api.pair(node, other, signal);
      return pair && unbalanced && group.model.balance ? withoutBalance(pair) : pair;
    },
    [version],
  );
  return (
    <div class="pair stack">
      <Loaded resource={resource} label="Comparing the two…">
        {(pair) => {
          if (!pair) return <Notice tone="plain">One of the two is not in this group, or no longer.</Notice>;
          const [title, cause] = verdictWords(pair, group, node.side);
          const waits = pair.changed.length > 0;
          return (
            <>
              {waits && (
                <Notice tone="warn" title="This pair waits for the next cycle">
                  The answers of {pair.changed.map(({ name }) => name).join(' and ')} have changed since it was scored.
                </Notice>
              )}
              {!waits && (verdicts === 'all' || verdicts.includes(pair.verdict)) && (
                <Notice tone={pair.verdict === 'listed' ? 'good' : 'info'} title={title}>
                  {cause}
                </Notice>
              )}
              {pair.verdict !== 'self' && !waits && <SideBySide pair={pair} />}
              {pair.verdict !== 'self' && children && <div class="row end">{children(pair)}</div>}
            </>
          );
        }}
      </Loaded>
    </div>
  );
}
