import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Icon } from '../ui/icon.js';
import { Notice } from '../ui/notice.js';

export function KeyPrompt({ wasRefused, onKey }: { wasRefused: boolean; onKey: (key: string) => void }): JSX.Element {
  const [key, setKey] = useState('');
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.focus(), []);

  return (
    <form
      class="card key-prompt stack"
      onSubmit={(event) => {
        event.preventDefault();
        onKey(key.trim());
      }}
    >
      <span class="emblem">
        <Icon name="key" />
      </span>
      <div>
        <h1>Enter your key</h1>
        <p class="muted">A key opens your own groups. It is kept only until you close this tab.</p>
      </div>
      {wasRefused && <Notice tone="bad">That key does not work. It may be mistyped, or revoked.</Notice>}
      <label class="labelled">
        Key
        <input
          ref={input}
          type="password"
          required
          // Anything else cannot be sent in a header.
          pattern="\s*[!-~]+\s*"
          title="The key as it was given to you, with no spaces inside"
          autocomplete="off"
          value={key}
          onInput={(event) => setKey(event.currentTarget.value)}
        />
      </label>
      <button class="button primary">Open the console</button>
      <p class="muted small">
        If you run this server, open the link that <code>matchloom serve</code> printed, or paste the file{' '}
        <code>admin-token</code> of its data directory. Keys for others come from <code>matchloom key create</code>.
      </p>
    </form>
  );
}
