// Files of invented customers, with the person behind each row known.
import { customerRow } from './customers.mjs';
import { Dice } from './dice.mjs';

export const range = (from, to) => Array.from({ length: to - from }, (_, at) => from + at);

/** Each person once, and again for as long as a chance of `again` comes up. */
export function withDuplicates(people, again, seed = 1) {
  const dice = new Dice(seed);
  return people.flatMap((person) => {
    const rows = [person];
    while (dice.chance(again)) rows.push(person);
    return rows;
  });
}

/** A row for each of `people`, shuffled and then numbered from 1. `personOf` gives the person of an id. */
export function customerFile(people, seed) {
  const dice = new Dice(seed);
  const shuffled = people
    .map((person) => ({ person, place: dice.fraction() }))
    .sort((a, b) => a.place - b.place)
    .map(({ person }) => person);
  return {
    rows: shuffled.map((person, at) => ({ id: String(at + 1), ...customerRow(new Dice(seed, at), person) })),
    personOf: (id) => shuffled[Number(id) - 1],
  };
}

/** The pairs of ids that are one person: of two files, or within one. */
export function truePairs(left, right = left) {
  const idsOf = new Map();
  for (const { id } of left.rows) idsOf.set(left.personOf(id), [...(idsOf.get(left.personOf(id)) ?? []), id]);
  return right.rows.flatMap(({ id }) =>
    (idsOf.get(right.personOf(id)) ?? []).filter((other) => left !== right || other < id).map((other) => [other, id]),
  );
}

/** Of the people in both files, the share whose every later row has a name that they had before. */
export function shareKeepingName([earlier, earlierRows], [later, laterRows]) {
  const names = new Set(earlierRows.map((row) => `${earlier.personOf(row.referenceId)} ${row.clusterId}`));
  const known = new Set(earlierRows.map((row) => earlier.personOf(row.referenceId)));
  const keeps = new Map();
  for (const { referenceId, clusterId } of laterRows) {
    const person = later.personOf(referenceId);
    if (known.has(person)) keeps.set(person, (keeps.get(person) ?? true) && names.has(`${person} ${clusterId}`));
  }
  return [...keeps.values()].filter(Boolean).length / keeps.size;
}
