import { cellText } from '../core/cell.js';
import { paddedWords } from '../values/words.js';
import type { Evidence } from './evidence.js';
import type { Records } from './records.js';

/** Enough of a large cluster to tell what its pairs are like. */
const RECORDS_COMPARED = 12;

/** The clusters whose rows are alike, but may not be the same thing. */
export function doubtfulAmong(groups: number[][], records: Records, { columns }: Evidence): number[][] {
  const keys = columns.filter(({ isKey }) => isKey);
  // Rows that hold only a town say nothing of who they are.
  if (keys.length > 0) return groups.filter((rows) => fillsNoKey(records.among(rows), keys));

  // Duplicates seldom disagree in a number. If most clusters do, the file holds variants: two sizes of one product.
  const unequal = groups.filter((rows) => records.among(rows).length > 1);
  const variants = unequal.filter((rows) =>
    mostlyConflict(
      records
        .among(rows)
        .slice(0, RECORDS_COMPARED)
        .map((record) => codesOf(records, record)),
    ),
  );
  return variants.length > unequal.length / 2 ? unequal : [];
}

function fillsNoKey(members: number[], keys: Evidence['columns']): boolean {
  return members.length > 0 && members.every((record) => keys.every((key) => !key.isFilled(record)));
}

/** The words of a record that hold a digit, such as sizes and model numbers. */
function codesOf(records: Records, record: number): Set<string> {
  const cells = records.snapshot.encoded.fields.flat().flatMap((input) => input.cellsAt(records.rowOf(record)));
  const words = cells.flatMap((cell) => paddedWords(cellText(cell)).split(' '));
  return new Set(words.filter((word) => /\d/.test(word)));
}

/** Two records conflict if each has a code that the other lacks. */
function mostlyConflict(codes: Set<string>[]): boolean {
  const hasMore = (one: Set<string>, other: Set<string>): boolean => [...one].some((code) => !other.has(code));
  const conflicts = codes.flatMap((one, at) =>
    codes.slice(0, at).map((other) => hasMore(one, other) && hasMore(other, one)),
  );
  return conflicts.filter(Boolean).length > conflicts.length / 2;
}
