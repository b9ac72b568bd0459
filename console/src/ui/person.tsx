import type { JSX } from 'preact';
import type { Person } from '../api/shapes.js';

/** A name, above the id that tells namesakes apart, and any `caption`. With `brief`, the name alone, on one line. */
export function PersonLabel({ id, name, caption, brief }: Person & { caption?: string; brief?: boolean }): JSX.Element {
  if (brief) {
    return (
      <bdi class="clipped" title={id}>
        {name}
      </bdi>
    );
  }
  return (
    <span class="two-lines">
      <strong class="clipped">{name}</strong>{' '}
      <span class="muted small clipped">{[name !== id && id, caption].filter(Boolean).join(' · ')}</span>
    </span>
  );
}
