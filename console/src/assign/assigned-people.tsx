import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { groupPath } from '../api/domain-api.js';
import type { AssignedFilter, AssignedNode, Side } from '../api/shapes.js';
import { useNames } from '../api/use-names.js';
import { useResource } from '../api/use-resource.js';
import { DownloadButton } from '../group/download-button.js';
import { SearchInput } from '../ui/inputs.js';
import { Pager, usePaging } from '../ui/pager.js';
import { Loaded } from '../ui/states.js';
import { hasTwoSides, partnerSide, sideName } from '../words/model-words.js';
import { AssignedPerson } from './assigned-person.js';
import type { OpenAssignment } from './open-assignment.js';

type Shown = Side | NonNullable<AssignedFilter['only']>;

const PAGE_SIZE = 20;
const NOBODY: Record<Shown, string> = {
  left: 'Nobody is found.',
  right: 'Nobody is found.',
  unplaced: 'Everyone is placed.',
  kept: 'No pair is kept. Keep one, and it stays when you assign again.',
};

export function AssignedPeople(open: OpenAssignment): JSX.Element {
  const { api, group, version } = open;
  const [shown, setShown] = useState<Shown>('left');
  const [text, setText] = useState('');
  const paging = usePaging();
  const isSide = shown === 'left' || shown === 'right';
  const filter: AssignedFilter = isSide
    ? { side: shown, find: text.trim() || undefined }
    : { side: 'left', only: shown };
  const page = useResource(
    async (signal) => ({
      shown,
      ...(await api.assignment.people({ ...filter, cursor: paging.cursor, limit: PAGE_SIZE }, signal)),
    }),
    [shown, filter.find, paging.cursor, version, open.current.kept],
    { debounceMs: filter.find ? 250 : 0 },
  );

  const sides: [Shown, string][] = hasTwoSides(group)
    ? (['left', 'right'] as const).map((side) => [side, sideName(group, side)])
    : [['left', 'Everyone']];
  const choices: [Shown, string][] = [...sides, ['unplaced', 'Unplaced'], ['kept', 'Kept']];
  const file = { path: `v1/${groupPath(group)}/assignment/export`, name: `${group.name} pairs` };
  return (
    <section class="card stack" aria-label="Pairs">
      <div class="row spread">
        <h2>Pairs</h2>
        <DownloadButton api={api} label="Download pairs" file={file} />
      </div>
      <div class="row pair-filters">
        <div class="segments" role="group" aria-label="Whom to show">
          {choices.map(([choice, words]) => (
            <button
              key={choice}
              aria-pressed={choice === shown}
              onClick={() => (setShown(choice), paging.setTrail([]))}
            >
              <span class="clipped">{words}</span>
            </button>
          ))}
        </div>
        {isSide && (
          <SearchInput
            type="search"
            aria-label="Find someone"
            placeholder="Find by name or any answer"
            value={text}
            onInput={(event) => (setText(event.currentTarget.value), paging.setTrail([]))}
          />
        )}
      </div>
      <Loaded resource={page}>
        {({ shown: of, items, next }) => (
          <>
            <People {...open} side={of === 'right' ? 'right' : 'left'} people={items} busy={page.loading} />
            {items.length === 0 && (
              <p class="loading" role="status">
                {NOBODY[of]}
              </p>
            )}
            <Pager paging={paging} next={next} />
          </>
        )}
      </Loaded>
    </section>
  );
}

function People({ people, busy, ...open }: OpenAssignment & { people: AssignedNode[]; busy: boolean }): JSX.Element {
  const partners = people.flatMap(({ places, forbidden }) => [
    ...places.flatMap(({ partner }) => partner ?? []),
    ...forbidden,
  ]);
  const personOf = useNames(
    open,
    open.side,
    people.map(({ id }) => id),
  );
  const partnerOf = useNames(open, partnerSide(open.group, open.side), [...new Set(partners)]);
  return (
    <ul class="assigned" aria-busy={busy}>
      {people.map((assigned) => (
        <AssignedPerson
          key={`${open.side} ${assigned.id}`}
          {...open}
          person={personOf(assigned.id)}
          {...{ assigned, partnerOf }}
        />
      ))}
    </ul>
  );
}
