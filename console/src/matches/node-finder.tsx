import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useResource } from '../api/use-resource.js';
import { addressOf } from '../app/address.js';
import type { OpenGroup } from '../group/open-group.js';
import { SearchInput } from '../ui/inputs.js';
import { Pager, usePaging } from '../ui/pager.js';
import { Loaded } from '../ui/states.js';
import { PersonLabel } from '../ui/person.js';

export function NodeFinder({ api, group, side, place, version }: OpenGroup): JSX.Element {
  const [text, setText] = useState('');
  const paging = usePaging();
  const query = { side, find: text.trim() || undefined, cursor: paging.cursor, limit: 10 };
  const nodes = useResource((signal) => api.find(query, signal), [query.find, query.cursor, version], {
    debounceMs: query.find && !query.cursor ? 250 : 0,
  });

  return (
    <>
      <SearchInput
        type="search"
        aria-label="Find someone"
        placeholder="Name or any answer"
        value={text}
        onInput={(event) => {
          setText(event.currentTarget.value);
          paging.setTrail([]);
        }}
      />
      <Loaded resource={nodes}>
        {({ items, next }) => (
          <>
            <ul class="options" aria-busy={nodes.loading}>
              {items.map((node) => (
                <li key={node.id}>
                  <a
                    href={addressOf({ group: group.name, view: 'matches', side, node: node.id })}
                    aria-current={node.id === place.node}
                  >
                    <PersonLabel {...node} />
                  </a>
                </li>
              ))}
            </ul>
            {items.length === 0 && (
              <p class="loading" role="status">
                {nodes.loading ? 'Searching…' : query.find ? 'Nobody is found.' : 'There is nobody here.'}
              </p>
            )}
            <Pager paging={paging} next={next} />
          </>
        )}
      </Loaded>
    </>
  );
}
