import type { JSX } from 'preact';
import { useAction } from '../api/use-action.js';
import { addressOf } from '../app/address.js';
import { describeSize, Freshness, isRunning } from '../groups/freshness.js';
import { Icon } from '../ui/icon.js';
import { Failure } from '../ui/states.js';
import { hasTwoSides, sideName } from '../words/model-words.js';
import { ago } from '../words/numbers.js';
import type { OpenGroup } from './open-group.js';

export function GroupHead({ api, group, side, refresh }: OpenGroup): JSX.Element {
  const [cycle, download, workbook] = [useAction(), useAction(), useAction()];

  const whose = hasTwoSides(group) ? `${sideName(group, side).toLowerCase()} ` : '';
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
          {group.publishedAt && (
            <button
              class="button"
              aria-disabled={download.busy}
              onClick={() => download.run(() => api.download(side, 'csv', `${group.name} ${whose}lists`))}
            >
              {download.busy ? <span class="spinner" /> : <Icon name="download" />}
              Download {whose}lists
            </button>
          )}
          {group.publishedAt && (
            <button
              class="button"
              title="With names, addresses, and what each pair has in common"
              aria-disabled={workbook.busy}
              onClick={() => workbook.run(() => api.download(side, 'xlsx', `${group.name} ${whose}lists`))}
            >
              {workbook.busy ? <span class="spinner" /> : <Icon name="download" />}
              Workbook
            </button>
          )}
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
      <Failure title="The download failed" error={download.error ?? workbook.error} />
    </>
  );
}
