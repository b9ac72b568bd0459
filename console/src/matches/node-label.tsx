import type { JSX } from 'preact';
import type { NodeName } from '../api/shapes.js';

export function NodeLabel({ id, caption }: NodeName): JSX.Element {
  return (
    <span class="two-lines">
      <strong class="clipped">{id}</strong> <span class="muted small clipped">{caption}</span>
    </span>
  );
}
