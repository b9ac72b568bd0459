import type { JSX } from 'preact';
import { groupPath } from '../api/domain-api.js';
import { useAction } from '../api/use-action.js';
import { addressOf } from '../app/address.js';
import { describeSize, Freshness, isRunning } from '../groups/freshness.js';
import { Icon } from '../ui/icon.js';
import { Failure } from '../ui/states.js';
import { hasTwoSides, sideName } from '../words/model-words.js';
import { ago } from '../words/numbers.js';
import { DownloadButton } from './download-button.js';
import type { OpenGroup } from './open-group.js';

export function GroupHead({ api, group, side, refresh }: OpenGroup): JSX.Element {
  const cycle = useAction();
  const lists = hasTwoSides(group) ? `lists of ${sideName(group, side)}` : 'lists';
  const file = { path: `v1/${groupPath(group)}/export`, query: { side }, name: `${group.name} ${lists}` };
  return (
    <>
      <div class="page-head">
        <div>
          <a class="back" href={addressOf({})}>
            <Icon name="back" />
            Groups
          </a>
          <div class="row">
            <h1>{group.name}</h1>
            <span role="status">
              <Freshness group={group} />
            </span>
          </div>
          <p class="muted">
            {describeSize(group)}
            {group.publishedAt && ` · updated ${ago(group.publishedAt)}`}
          </p>
        </div>
        <div class="row">
          {group.publishedAt && <DownloadButton api={api} label={`Download ${lists}`} file={file} />}
          <button
            class={group.fresh || isRunning(group) ? 'button' : 'button primary'}
            title="A cycle brings every list up to date"
            aria-disabled={cycle.busy}
            onClick={() => cycle.run(() => api.startCycle().then(refresh))}
          >
            <Icon name="refresh" />
            Run a cycle
          </button>
        </div>
      </div>
      <Failure title="The cycle did not start" error={cycle.error} />
    </>
  );
}
