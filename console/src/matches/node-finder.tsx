import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useResource } from '../api/use-resource.js';
import { addressOf } from '../app/address.js';
import type { OpenGroup } from '../group/open-group.js';
import { SearchInput } from '../ui/inputs.js';
import { Pager, usePaging } from '../ui/pager.js';
import { Loaded } from '../ui/states.js';
import { PersonLabel } from '../ui/person.js';

export function NodeFinder({ api, group, side, place }: OpenGroup): JSX.Element {
  const [text, setText] = useState('');
  const paging = usePaging();
  const query = { side, find: text.trim() || undefined, cursor: paging.cursor, limit: 10 };
  const nodes = useResource((signal) => api.find(query, signal), [query.find, query.cursor, group.nodes[side]], {
    debounceMs: query.cursor ? 0 : 250,
  });

  return (
    <>
      <SearchInput
        type="search"
        aria-label="Find a node"
        placeholder="Find by id or any value"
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
                {nodes.loading
                  ? 'Searching…'
                  : query.find
                    ? 'No node has that id or value.'
                    : 'There are no nodes yet.'}
              </p>
            )}
            <Pager paging={paging} next={next} />
          </>
        )}
      </Loaded>
    </>
  );
}
