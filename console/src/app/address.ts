import { useEffect, useState } from 'preact/hooks';
import { withQuery } from '../api/request.js';
import type { Side } from '../api/shapes.js';

const VIEWS = ['new', 'matches', 'tune', 'assign', 'update', 'cycles'] as const;

/** All that a bookmark must remember. It lives after the `#`, so the server sees no id in a page's address. */
export interface Place {
  domain?: string;
  group?: string;
  view?: (typeof VIEWS)[number];
  side?: Side;
  node?: string;
  /** The partner asked about with "Why not this one?". */
  other?: string;
}

function currentPlace(): Place {
  const query = new URLSearchParams(location.hash.slice(2));
  const read = (name: keyof Place): string | undefined => query.get(name) || undefined;
  return {
    domain: read('domain'),
    group: read('group'),
    view: VIEWS.find((view) => view === read('view')),
    side: read('side') === 'right' ? 'right' : undefined,
    node: read('node'),
    other: read('other'),
  };
}

/** The domain stays as it is unless `place` names one. */
export function addressOf(place: Place): string {
  const side = place.side === 'right' ? 'right' : undefined;
  return withQuery('#/', { ...place, side, domain: place.domain ?? currentPlace().domain });
}

export function goTo(place: Place): void {
  location.hash = addressOf(place);
}

export function usePlace(): Place {
  const [place, setPlace] = useState(currentPlace);
  useEffect(() => {
    const follow = (): void => setPlace(currentPlace());
    follow();
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return place;
}
