import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Pair } from '../api/shapes.js';
import { CellText } from '../ui/cell-text.js';
import { hueOf } from '../ui/share-bar.js';
import { labelWords } from '../words/model-words.js';
import { counted, percent } from '../words/numbers.js';
import { shareTexts } from '../words/scores.js';

/** The scored fields with what each adds, then the two nodes' other columns. */
export function SideBySide({ pair }: { pair: Pair }): JSX.Element {
  const mine = unscored(pair, 'values');
  const theirs = unscored(pair, 'partnerValues');
  const otherColumns = [...new Set([...mine.keys(), ...theirs.keys()])];
  const [showsAll, setShowsAll] = useState(pair.fields.length === 0);
  const shares = shareTexts(pair.fields, pair.score);
  return (
    <div>
      <table class="side-by-side">
        <thead>
          <tr>
            <th scope="col">Question</th>
            <th scope="col">{pair.owner.name}</th>
            <th scope="col">{pair.partner.name}</th>
            <th scope="col">Adds to the score</th>
          </tr>
        </thead>
        <tbody>
          {pair.fields.map(({ label, values, partnerValues, similarity, share }, index) => (
            <tr key={index}>
              <th scope="row">{labelWords(label)}</th>
              <Value text={Object.values(values).join(', ')} />
              <Value text={Object.values(partnerValues).join(', ')} />
              <td class="adds" title={`${percent(similarity)} alike`}>
                <span class="bar" role="img" aria-label={`${percent(similarity)} alike`}>
                  {similarity > 0 && <span class={hueOf(index)} style={{ width: `${similarity * 100}%` }} />}
                </span>
                <span class={share > 0 ? 'score' : 'score muted'}>
                  {share > 0 ? shares[index].replace(/^\d/, '+$&') : '0'}
                </span>
              </td>
            </tr>
          ))}
          {showsAll &&
            otherColumns.map((column) => (
              <tr key={column} class="muted">
                <th scope="row">{column}</th>
                <Value text={mine.get(column)} />
                <Value text={theirs.get(column)} />
                <td class="adds small">not scored</td>
              </tr>
            ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row" colSpan={3}>
              Score
            </th>
            <td class="score">{percent(pair.score)}</td>
          </tr>
        </tfoot>
      </table>
      {otherColumns.length > 0 && (
        <button class="link small" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? 'Hide' : 'Show'} {counted(otherColumns.length, 'other column')}
        </button>
      )}
    </div>
  );
}

function unscored(pair: Pair, whose: 'values' | 'partnerValues'): Map<string, string> {
  const scored = new Set(pair.fields.flatMap((field) => Object.keys(field[whose])));
  return new Map(pair[whose].filter(([column]) => !scored.has(column)));
}

function Value({ text }: { text?: string }): JSX.Element {
  return <td>{text ? <CellText text={text} /> : <span class="muted">–</span>}</td>;
}
