import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Comparator, Field, Side } from '../api/shapes.js';
import { Select } from '../ui/inputs.js';
import { COMPARATOR_WORDS } from '../words/model-words.js';
import { asOptions, ColumnInputs, guessPlace, wordOptions } from './column-inputs.js';

export function AddField({
  columns,
  onAdd,
}: {
  columns: Record<Side, readonly string[]>;
  onAdd: (field: Field) => void;
}): JSX.Element {
  const [field, setField] = useState<Field>({ column: columns.left[0] ?? '', compare: 'category' });
  const isPlace = field.compare === 'geo';

  function setComparator(compare: Comparator): void {
    if (compare === 'geo') setField({ compare, column: guessPlace(columns.left) });
    else setField(isPlace ? { compare, column: columns.left[0] } : { ...field, compare });
  }

  return (
    <div class="form-row">
      <Select label="Look for" value={field.compare} options={wordOptions(COMPARATOR_WORDS)} onChange={setComparator} />
      <ColumnInputs value={field.column} names={columns.left} onChange={(column) => setField({ ...field, column })} />
      {!isPlace && (
        <Select
          label="Compared with"
          value={String(field.against ?? '')}
          options={[['', 'the same column'], ...asOptions(columns.right)]}
          onChange={(against) => setField({ ...field, against: against || undefined })}
        />
      )}
      <button class="button" onClick={() => onAdd(field)}>
        Add this field
      </button>
    </div>
  );
}
