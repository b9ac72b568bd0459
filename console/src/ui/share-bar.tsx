import type { JSX } from 'preact';
import type { Share } from '../api/shapes.js';
import { labelWords } from '../words/model-words.js';
import { shareTexts } from '../words/scores.js';

const HUES = 10;

/** The class that gives the field at this position its colour, on every page. */
export const hueOf = (index: number): string => `hue-${index % HUES}`;

/** The filled part is the score, split by field. */
export function ShareBar({ shares, score }: { shares: Share[]; score?: number }): JSX.Element {
  const words = shareTexts(shares, score).map((text, index) => `${labelWords(shares[index].label)}: ${text}`);
  return (
    <span class="bar" role="img" aria-label={words.join(', ') || 'Nothing is scored'}>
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
