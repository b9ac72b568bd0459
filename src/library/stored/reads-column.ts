import { columnKey } from '../../core/column-name.js';
import type { FittedModel } from '../../model/fit.js';
import { namedColumns } from '../../model/model-columns.js';

/** A test for the columns that a field or a rule names, in any spelling. */
export function readsColumn({ fields, rules }: FittedModel): (column: string) => boolean {
  const names = [
    ...fields.flatMap(({ column, against }) => [...column, ...against]),
    ...namedColumns({ rules: rules.map(({ rule }) => rule) }),
  ];
  const read = new Set(names.map(columnKey));
  return (column) => read.has(columnKey(column));
}
