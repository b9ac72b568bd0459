import type { Field } from '../../comparators/field.js';
import type { ColumnPair, ColumnReason } from '../../model/column-reason.js';
import type { Inference } from '../../model/infer.js';

type Choice = Pick<Inference, 'fields' | 'reasons' | 'notes'>;

/** A field of several columns goes by the first. */
function pairOf({ column, against = column }: Pick<Field, 'column'> & { against?: Field['column'] }): ColumnPair {
  return { column: [column].flat()[0], against: [against].flat()[0] };
}

const isAmong = (pairs: ColumnPair[], { column, against }: ColumnPair): boolean =>
  pairs.some((pair) => pair.column === column && pair.against === against);

function reasonFor(field: Field, used: boolean): ColumnReason {
  const { column, against } = pairOf(field);
  const reason = used ? 'your choice' : 'you left it out';
  return { column, ...(against !== column && { against }), used, reason };
}

/** `paired` are the fields of the pairs that the user made. */
export function corrected({ fields, reasons, notes }: Choice, paired: Field[], unpaired: ColumnPair[]): Choice {
  const dropped = fields.filter((field) => isAmong(unpaired, pairOf(field)));
  const kept = fields.filter((field) => !dropped.includes(field));
  const added = paired.filter((field) => !isAmong(kept.map(pairOf), pairOf(field)));
  const [addedPairs, droppedPairs] = [added.map(pairOf), dropped.map(pairOf)];

  const isOutdated = (reason: ColumnReason): boolean =>
    reason.side
      ? addedPairs.some((pair) => pair[reason.side === 'left' ? 'column' : 'against'] === reason.column)
      : isAmong([...addedPairs, ...droppedPairs], pairOf(reason));
  return {
    fields: [...kept, ...added],
    reasons: [
      ...dropped.map((field) => reasonFor(field, false)),
      ...reasons.filter((reason) => !isOutdated(reason)),
      ...added.map((field) => reasonFor(field, true)),
    ],
    // These notes say why a column is not scored.
    notes: notes.filter(({ message }) => !addedPairs.some(({ column }) => message.includes(`"${column}"`))),
  };
}
