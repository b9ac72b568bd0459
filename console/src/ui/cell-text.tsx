import type { JSX } from 'preact';

/** A cell as it was typed, with room around each `|` so that a list reads, and wraps, as one. */
export function CellText({ text }: { text: string }): JSX.Element {
  return <span class="value">{text.replaceAll(/(?<=\S)\|(?=\S)/g, '\u00a0| ')}</span>;
}
