import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { GroupApi } from '../api/group-api.js';
import { RequestError } from '../api/request.js';
import { useResource } from '../api/use-resource.js';
import { addressOf, type Place } from '../app/address.js';
import { AssignView } from '../assign/assign-view.js';
import { Overview } from '../charts/overview.js';
import { isRunning } from '../groups/freshness.js';
import { MatchesView } from '../matches/matches-view.js';
import { TuneView } from '../tune/tune-view.js';
import { WordingContext } from '../ui/server-text.js';
import { Empty, Failure, Loaded } from '../ui/states.js';
import { UpdateView } from '../update/update-view.js';
import { hasTwoSides, memberWords, sideNames } from '../words/model-words.js';
import { CycleBanner } from './cycle-banner.js';
import { CyclesView } from './cycles-view.js';
import { GroupHead } from './group-head.js';
import type { OpenGroup } from './open-group.js';

const TABS = [
  { view: undefined, title: 'Overview', View: Overview },
  { view: 'matches', title: 'Matches', View: MatchesView },
  { view: 'tune', title: 'Tune', View: TuneView },
  { view: 'assign', title: 'Assign', View: AssignView },
  { view: 'update', title: 'Update', View: UpdateView },
  { view: 'cycles', title: 'Cycles', View: CyclesView },
] as const;

export function GroupPage({ domain, name, place }: { domain: string; name: string; place: Place }): JSX.Element {
  const api = useMemo(() => new GroupApi(domain, name), [domain, name]);
  const status = useResource((signal) => api.status(signal), [api], {
    pollMs: (group) => (isRunning(group) ? 500 : 5000),
  });
  const { value: group, error, reload: refresh } = status;

  if (error instanceof RequestError && error.status === 404) {
    const back = (
      <a class="button" href={addressOf({})}>
        See all groups
      </a>
    );
    return (
      <Empty icon="search" title="There is no such group" action={back}>
        “{name}” may have been deleted, or belong to another domain.
      </Empty>
    );
  }
  if (!group) return <Loaded resource={status}>{() => null}</Loaded>;

  const side = (hasTwoSides(group) && place.side) || 'left';
  const version = JSON.stringify([
    group.id,
    group.publishedAt,
    group.changeMark,
    group.pendingChanges,
    group.exclusions,
    group.nodes,
    group.fresh,
  ]);
  const open: OpenGroup = { api, group, place, side, version, refresh };
  const current = TABS.find(({ view }) => view === place.view) ?? TABS[0];
  return (
    <div class="stack loose">
      <div class="stack">
        <GroupHead {...open} />
        <nav class="tabs" aria-label="Views of the group">
          {TABS.map(({ view, title }) => (
            <a
              key={title}
              href={addressOf({ group: name, view, side, node: place.node })}
              aria-current={view === current.view ? 'page' : undefined}
            >
              {title}
            </a>
          ))}
        </nav>
      </div>
      <WordingContext.Provider value={{ sides: sideNames(group), members: memberWords(group) }}>
        <Failure error={error} onRetry={refresh} />
        <CycleBanner group={group} />
        <current.View {...open} />
      </WordingContext.Provider>
    </div>
  );
}
