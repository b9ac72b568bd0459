import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { readGroups } from '../api/domain-api.js';
import type { Group } from '../api/shapes.js';
import { useResource } from '../api/use-resource.js';
import { addressOf, goTo } from '../app/address.js';
import { Icon } from '../ui/icon.js';
import { SearchInput } from '../ui/inputs.js';
import { Empty, Loaded } from '../ui/states.js';
import { carriedFiles, useFileDrop } from '../upload/use-file-drop.js';
import { forgetKept, uploadKey } from '../upload/use-kept.js';
import { ago } from '../words/numbers.js';
import { describeSize, Freshness, isRunning } from './freshness.js';

const MOST_WITHOUT_FILTER = 9;

export function GroupsPage({ domain }: { domain: string }): JSX.Element {
  const groups = useResource((signal) => readGroups(domain, signal), [domain], {
    pollMs: (all) => (all?.some(isRunning) ? 2000 : 10_000),
  });
  useFileDrop((files) => {
    // These start a new upload, whatever an earlier one has left.
    forgetKept(uploadKey(domain));
    carriedFiles.push(...files);
    goTo({ view: 'new' });
  });
  const start = (
    <a class="button primary" href={addressOf({ view: 'new' })}>
      <Icon name="plus" />
      Match a file
    </a>
  );
  return (
    <div class="stack loose">
      <div class="page-head">
        <div>
          <h1>Groups</h1>
          <p class="muted">
            A group holds the people, or things, that are matched together. Each gets a list of matches.
          </p>
        </div>
        {groups.value?.length !== 0 && start}
      </div>
      <Loaded resource={groups}>
        {(all) =>
          all.length > 0 ? (
            <GroupCards groups={all} />
          ) : (
            <div class="card">
              <Empty icon="upload" title="Nothing here yet" action={start}>
                Drop in a spreadsheet of people, jobs or products, and get the best matches for every row.
              </Empty>
            </div>
          )
        }
      </Loaded>
    </div>
  );
}

function GroupCards({ groups }: { groups: Group[] }): JSX.Element {
  const [filter, setFilter] = useState('');
  const shown = groups.filter(({ name }) => name.toLowerCase().includes(filter.trim().toLowerCase()));
  return (
    <>
      {groups.length > MOST_WITHOUT_FILTER && (
        <SearchInput
          aria-label="Find a group"
          placeholder="Find a group"
          value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
      )}
      {shown.length === 0 && <p class="muted">No group has that in its name.</p>}
      <ul class="group-cards">
        {shown.map((group) => (
          <li key={group.id}>
            <a class="card group-card" href={addressOf({ group: group.name })}>
              <h2 class="clipped">{group.name}</h2>
              <p class="muted">{describeSize(group)}</p>
              <div class="row spread">
                <Freshness group={group} />
                {group.publishedAt && <span class="muted small">Updated {ago(group.publishedAt)}</span>}
              </div>
            </a>
          </li>
        ))}
      </ul>
    </>
  );
}
