import type { JSX } from 'preact';
import type { Share } from '../api/shapes.js';
import { labelWords } from '../words/model-words.js';
import { percent } from '../words/numbers.js';

const HUES = 10;

/** The class that gives the field at this position its colour, on every page. */
export const hueOf = (index: number): string => `hue-${index % HUES}`;

/** The filled part is the score, split by field. */
export function ShareBar({ shares }: { shares: Share[] }): JSX.Element {
  const words = shares.map(({ label, share }) => `${labelWords(label)}: ${percent(share)}`);
  return (
    <span class="bar" role="img" aria-label={words.join(', ') || 'No field is scored'}>
      {shares.map(
        ({ share }, index) =>
          share > 0 && (
            <span key={index} class={hueOf(index)} title={words[index]} style={{ width: `${share * 100}%` }} />
          ),
      )}
    </span>
  );
}

export function Legend({ shares }: { shares: Share[] }): JSX.Element {
  return (
    <ul class="legend" aria-label="Fields">
      {shares.map(({ label }, index) => (
        <li key={index}>
          <span class={`swatch ${hueOf(index)}`} />
          <span class="clipped">{labelWords(label)}</span>
        </li>
      ))}
    </ul>
  );
}
