import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Side } from '../api/shapes.js';
import type { ColumnPair, Review } from '../api/upload-api.js';

interface Props {
  review: Review;
  sideNames?: Record<Side, string>;
  onPair: (pair: ColumnPair) => void;
}

export function PairQuestions({ review: { columns, sides }, sideNames, onPair }: Props): JSX.Element {
  const [pair, setPair] = useState<ColumnPair>({ column: '', against: '' });
  const choices = [
    { key: 'column', label: sideNames ? `Question to ${sideNames.left}` : 'One’s answer to', of: columns.left! },
    {
      key: 'against',
      label: sideNames ? `Question to ${sideNames.right}` : 'The other’s answer to',
      of: columns.right ?? columns.left!,
    },
  ] as const;
  return (
    <details>
      <summary>Pair two questions yourself</summary>
      <form
        class="form-row"
        onSubmit={(event) => {
          event.preventDefault();
          onPair(pair);
          setPair({ column: '', against: '' });
        }}
      >
        {choices.map(({ key, label, of }, index) => (
          <label class="labelled" key={key}>
            {label}
            <select
              required
              aria-label={label}
              value={pair[key]}
              onChange={(event) => setPair({ ...pair, [key]: event.currentTarget.value })}
            >
              <option value="">choose one</option>
              {of
                .filter((column) => column !== (sides[index] ?? sides[0]).idColumn)
                .map((column) => (
                  <option key={column} value={column}>
                    {column}
                  </option>
                ))}
            </select>
          </label>
        ))}
        <button class="button">Pair them</button>
      </form>
    </details>
  );
}
