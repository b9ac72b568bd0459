import type { JSX } from 'preact';
import type { ModelTrial } from '../../../src/library/api/trials.js';
import type { Model } from '../api/shapes.js';
import { useNames } from '../api/use-names.js';
import { type Resource, useResource } from '../api/use-resource.js';
import { addressOf } from '../app/address.js';
import type { OpenGroup } from '../group/open-group.js';
import { Notice } from '../ui/notice.js';
import { PersonLabel } from '../ui/person.js';
import { Failure, Loading } from '../ui/states.js';
import { counted, percent, whole } from '../words/numbers.js';

const MOST_NAMED = 3;
/** A trial searches for many lists, so it waits until the typing has stopped. */
const PAUSE_MS = 1000;

/** What `model` would do to everyone's lists. Without one, nothing is asked. */
export function useTrial(
  { api, side, version }: OpenGroup,
  model?: Model,
): Resource<ModelTrial | undefined> | undefined {
  const trial = useResource(
    async (signal) => model && api.tryModel(model, side, signal),
    [JSON.stringify(model), side, version],
    { debounceMs: PAUSE_MS },
  );
  return model && { ...trial, value: trial.loading || trial.error ? undefined : trial.value };
}

/** For the save bar, since the trial itself may be out of sight. */
export function emptiedWords({ emptyBefore, emptyAfter, sampled }: ModelTrial): string | undefined {
  if (emptyAfter <= emptyBefore) return undefined;
  return `Saving would leave ${whole(emptyAfter)} of the ${counted(sampled, 'list')} tried with no match.`;
}

export function GroupTrial({ open, trial }: { open: OpenGroup; trial: Resource<ModelTrial | undefined> }): JSX.Element {
  const { value, error, loading, reload } = trial;
  return (
    <section class="group-trial stack tight" aria-label="All the lists">
      <h3>All the lists</h3>
      <Failure error={error} onRetry={reload} />
      {loading ? <Loading label="Trying it on them…" /> : value && <Outcome open={open} trial={value} />}
    </section>
  );
}

function Outcome({ open, trial }: { open: OpenGroup; trial: ModelTrial }): JSX.Element {
  const { sampled, nodes, emptyBefore, emptyAfter, topTenKept, lists } = trial;
  const changed = lists.filter(({ kept, after }) => (kept === null ? after.length > 0 : kept < 1));
  const named = changed.slice(0, MOST_NAMED).map(({ referenceId }) => referenceId);
  const personOf = useNames(open, open.side, named);
  const tried = sampled < nodes ? `a sample of ${counted(sampled, 'list')}` : counted(sampled, 'list');
  return (
    <>
      <Notice tone={emptyAfter > emptyBefore ? 'warn' : 'plain'}>
        {`Of ${tried}, ${whole(emptyAfter)} would be empty (now ${whole(emptyBefore)}).`}
        {topTenKept !== null && ` On average, ${percent(topTenKept)} of a top ten would stay.`}
      </Notice>
      {named.length > 0 && (
        <p class="row small">
          <span class="muted">Changed most:</span>
          {named.map((node) => (
            <a key={node} class="clipped" href={addressOf({ ...open.place, node })}>
              <PersonLabel brief {...personOf(node)} />
            </a>
          ))}
        </p>
      )}
    </>
  );
}
