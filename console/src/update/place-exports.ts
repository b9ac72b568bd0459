import type { Group, Side } from '../api/shapes.js';
import type { HeldFile, Update } from '../api/upload-api.js';
import { SHEET_KEYS } from '../upload/choices.js';
import { sideName } from '../words/model-words.js';

const plain = (text: string): string => text.toLowerCase().replaceAll(/[^\p{L}\p{N}]+/gu, '');

/** Gives each file to the one of `sides` that its name or a sheet's name speaks of, or else to a free one. */
export function withExports(update: Update, files: HeldFile[], group: Group, sides: readonly Side[]): Update {
  const next = { ...update };
  const sheetOf = ({ sheets }: HeldFile, side: Side): string | undefined =>
    sheets.find((sheet) => plain(sheet) === plain(sideName(group, side)));
  const isNamed = ({ file }: HeldFile, side: Side): boolean =>
    plain(file.name).includes(plain(sideName(group, side))) || file.name === update[side]?.file.name;
  const put = (held: HeldFile, side: Side): void =>
    void Object.assign(next, { [side]: held, [SHEET_KEYS[side]]: sheetOf(held, side) });

  const unnamed = files.filter((held) => {
    const open = sides.filter((side) => next[side] === update[side]);
    const [bySheet, byName] = [open.filter((side) => sheetOf(held, side)), open.filter((side) => isNamed(held, side))];
    const named = bySheet.length > 0 ? bySheet : byName.length === 1 ? byName : [];
    for (const side of named) put(held, side);
    return named.length === 0;
  });
  for (const held of unnamed) {
    put(held, sides.find((side) => !next[side]) ?? sides.find((side) => next[side] === update[side]) ?? sides[0]);
  }
  return next;
}
