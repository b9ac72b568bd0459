import type { JSX } from 'preact';

export function Figure({ name, value, children }: { name: string; value: string; children: string }): JSX.Element {
  return (
    <div class="card">
      <dt class="muted">{name}</dt>
      <dd class="figure">{value}</dd>
      <dd class="muted small">{children}</dd>
    </div>
  );
}
