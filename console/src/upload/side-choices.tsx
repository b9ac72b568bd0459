import type { JSX } from 'preact';
import type { Side } from '../api/shapes.js';
import type { Review, Upload } from '../api/upload-api.js';
import { Select } from '../ui/inputs.js';
import { counted } from '../words/numbers.js';
import { type Choices, ID_KEYS, LONGEST_SIDE_NAME, SHEET_KEYS, suggestedName } from './choices.js';

interface Props extends Choices {
  side: Side;
  hasTwoSides: boolean;
  /** Known once the files can be read, even if they cannot be matched. */
  columns?: string[];
  review?: Review;
  onChange: (part: Partial<Upload>) => void;
  onName: (name: string) => void;
}

/** One side's name, sheet and id column. */
export function SideChoices(props: Props): JSX.Element {
  const { upload, sideNames, side, hasTwoSides, columns, review, onChange, onName } = props;
  const { sheets } = upload[side] ?? upload.left!;
  const found = review?.sides[side === 'left' ? 0 : 1];
  const isThere = side === 'left' || hasTwoSides;
  const title = side === 'right' ? 'Second side' : hasTwoSides ? 'First side' : 'The rows';
  const id = upload[ID_KEYS[side]] || found?.idColumn || '';
  const noId = found && !found.idColumn ? 'the number of the row' : 'automatic';
  return (
    <fieldset class="stack tight" aria-label={title}>
      <div class="row">
        <h3>{title}</h3>
        {found && <span class="muted small">{counted(found.count, 'row')}</span>}
      </div>
      {sheets.length > 1 && (
        <Select
          label="Sheet"
          value={upload[SHEET_KEYS[side]] ?? ''}
          options={[
            ['', upload[side] ? 'the first with a table' : 'none: there is one side'],
            ...sheets.map((sheet): [string, string] => [sheet, sheet]),
          ]}
          // An id column of one sheet may not be in the next.
          onChange={(sheet) => onChange({ [SHEET_KEYS[side]]: sheet, [ID_KEYS[side]]: undefined })}
        />
      )}
      {hasTwoSides && (
        <label class="labelled">
          What are they called?
          <input
            maxLength={LONGEST_SIDE_NAME}
            placeholder={suggestedName(upload, side)}
            value={sideNames[side] ?? suggestedName(upload, side)}
            onInput={(event) => onName(event.currentTarget.value)}
          />
        </label>
      )}
      {isThere && columns && (
        <Select
          label="Id column, which tells them apart"
          value={id}
          options={[['', noId], ...columns.map((column): [string, string] => [column, column])]}
          onChange={(column) => onChange({ [ID_KEYS[side]]: column })}
        />
      )}
      {found && !found.idColumn && columns && (
        <p class="muted small">Without an id, a later export cannot tell who is who.</p>
      )}
    </fieldset>
  );
}
