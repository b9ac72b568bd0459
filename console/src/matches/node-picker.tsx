import type { JSX } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { GroupApi } from '../api/group-api.js';
import type { Side } from '../api/shapes.js';
import { useResource } from '../api/use-resource.js';
import { SearchInput } from '../ui/inputs.js';
import { PersonLabel } from '../ui/person.js';

interface Props {
  api: GroupApi;
  side: Side;
  label: string;
  placeholder: string;
  onPick: (id: string) => void;
}

/** A combobox. Enter takes the marked suggestion, and waits for it if need be. */
export function NodePicker({ api, side, label, placeholder, onPick }: Props): JSX.Element {
  const listId = useId();
  const [text, setText] = useState('');
  const [marked, setMarked] = useState(0);
  const [wasEntered, setEntered] = useState(false);
  const find = text.trim();
  const found = useResource(
    async (signal) => (find ? (await api.find({ side, find, limit: 6 }, signal)).items : []),
    [find],
    {
      debounceMs: 200,
    },
  );
  const suggestions = found.loading || found.error ? [] : found.value!;

  const popup = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    popup.current?.scrollIntoView({ block: 'nearest' });
  }, [suggestions.length]);

  function pick(id: string): void {
    setText('');
    onPick(id);
  }

  useLayoutEffect(() => {
    if (!wasEntered || found.loading) return;
    setEntered(false);
    if (suggestions[marked]) pick(suggestions[marked].id);
  }, [wasEntered, found.loading]);

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: suggestions.length - 1 }[event.key];
    if (step !== undefined && suggestions.length > 0) setMarked((marked + step) % suggestions.length);
    else if (event.key === 'Enter' && find && !event.isComposing) setEntered(true);
    else if (event.key === 'Escape' && text) setText('');
    else return;
    event.preventDefault();
  }

  return (
    <div class="picker">
      <SearchInput
        role="combobox"
        aria-label={label}
        aria-autocomplete="list"
        aria-expanded={suggestions.length > 0}
        aria-controls={listId}
        aria-activedescendant={suggestions[marked] && `${listId}-${marked}`}
        placeholder={placeholder}
        value={text}
        onKeyDown={onKeyDown}
        onInput={(event) => {
          setText(event.currentTarget.value);
          setMarked(0);
          setEntered(false);
        }}
      />
      {/* Pressing a suggestion must not take the focus, whose loss hides them. */}
      <div ref={popup} class="popup" hidden={!find} onMouseDown={(event) => event.preventDefault()}>
        <ul class="options" role="listbox" id={listId} aria-label="Suggestions">
          {suggestions.map((node, index) => (
            <li
              key={node.id}
              id={`${listId}-${index}`}
              role="option"
              aria-selected={index === marked}
              onClick={() => pick(node.id)}
            >
              <PersonLabel {...node} />
            </li>
          ))}
        </ul>
        {suggestions.length === 0 && (
          <p class="muted" role="status">
            {found.loading ? 'Searching…' : (found.error?.message ?? 'Nobody is found.')}
          </p>
        )}
      </div>
    </div>
  );
}
