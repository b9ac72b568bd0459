import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Icon } from '../ui/icon.js';
import { addressOf, goTo } from './address.js';

const THEME_ITEM = 'matchloom.theme';

interface Props {
  domain?: string;
  domains: string[];
  /** Given while a key is in use. */
  onLock?: () => void;
}

export function TopBar({ domain, domains, onLock }: Props): JSX.Element {
  return (
    <header class="top-bar">
      <a class="brand" href={addressOf({})}>
        <img src="icon.svg" alt="" width={26} height={26} />
        matchloom
      </a>
      {domain && domains.length > 1 && (
        <select aria-label="Domain" value={domain} onChange={(event) => goTo({ domain: event.currentTarget.value })}>
          {domains.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      )}
      {onLock && (
        <>
          {domains.length === 1 && (
            <span class="muted clipped" title="The domain that your key opens">
              {domain}
            </span>
          )}
          <button class="button quiet" onClick={onLock}>
            Sign out
          </button>
        </>
      )}
      <ThemeSwitch />
    </header>
  );
}

/** The system's theme holds until the visitor picks one. */
function ThemeSwitch(): JSX.Element {
  const [picked, setPicked] = useState(() => localStorage.getItem(THEME_ITEM));
  const isDark = picked ? picked === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  const other = isDark ? 'light' : 'dark';

  useLayoutEffect(() => {
    if (!picked) return;
    document.documentElement.dataset.theme = picked;
    localStorage.setItem(THEME_ITEM, picked);
  }, [picked]);

  return (
    <button class="button quiet square" aria-label={`Use the ${other} theme`} onClick={() => setPicked(other)}>
      <Icon name={isDark ? 'sun' : 'moon'} />
    </button>
  );
}
