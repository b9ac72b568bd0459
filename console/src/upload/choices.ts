// What becomes of a user's choices when the files change.
import type { Side } from '../api/shapes.js';
import type { ColumnPair, HeldFile, Upload } from '../api/upload-api.js';
import { stemOf } from './hold-files.js';

export interface Choices {
  /** All that the review depends on. */
  upload: Upload;
  /** Those that were typed. The others follow the files. */
  sideNames: Partial<Record<Side, string>>;
}

export const SIDES = ['left', 'right'] as const;
export const SHEET_KEYS = { left: 'sheet', right: 'rightSheet' } as const;
export const ID_KEYS = { left: 'id', right: 'rightId' } as const;
export const LONGEST_SIDE_NAME = 60;

/** Answers to questions about certain files say nothing of others. */
const NO_ANSWERS = { order: undefined, decimal: undefined, duplicates: undefined, header: undefined };

export function swapped({ upload, sideNames }: Choices): Choices {
  const { left, right, sheet, rightSheet, id, rightId, corrections } = upload;
  const turned = (pairs: ColumnPair[]): ColumnPair[] =>
    pairs.map(({ column, against }) => ({ column: against, against: column }));
  return {
    sideNames: { left: sideNames.right, right: sideNames.left },
    upload: {
      ...upload,
      ...(right && { left: right, right: left }),
      sheet: rightSheet,
      rightSheet: sheet,
      id: rightId,
      rightId: id,
      corrections: corrections && { paired: turned(corrections.paired), unpaired: turned(corrections.unpaired) },
    },
  };
}

export function without(choices: Choices, side: Side): Choices {
  const { upload, sideNames } = side === 'left' && choices.upload.right ? swapped(choices) : choices;
  if (!upload.right) return { upload: { preset: upload.preset, model: upload.model }, sideNames: {} };
  const ofRight = { right: undefined, rightSheet: undefined, rightId: undefined, corrections: undefined };
  return { upload: { ...upload, ...NO_ANSWERS, ...ofRight }, sideNames: { left: sideNames.left } };
}

/**
 * A file takes the place of one with its name, or of a faulty one whose name it goes on from, as a mended copy does.
 * Any other takes a free side. Undefined if there are too few.
 */
export function withFiles(upload: Upload, files: HeldFile[], fault = ''): Upload | undefined {
  const next = { ...upload };
  for (const held of files) {
    const isMended = (old?: File): boolean =>
      old !== undefined &&
      (old.name === held.file.name || (fault.includes(old.name) && stemOf(held.file).startsWith(stemOf(old))));
    // One workbook may be dropped once for each side, or mended for both.
    const mended = SIDES.filter((side) => next[side] === upload[side] && isMended(upload[side]?.file));
    const free = SIDES.find((side) => !next[side]);
    if (mended.length === 0 && !free) return undefined;
    if (mended.length === 0) Object.assign(next, NO_ANSWERS, { [free!]: held, [SHEET_KEYS[free!]]: undefined });
    for (const side of mended) next[side] = held;
  }
  for (const side of SIDES) {
    const { sheets = [] } = next[side] ?? next.left ?? {};
    if (!sheets.includes(next[SHEET_KEYS[side]] ?? '')) next[SHEET_KEYS[side]] = undefined;
  }
  return next;
}

/** From its sheet where one workbook holds both sides, and otherwise from its file. */
export function suggestedName(upload: Upload, side: Side): string {
  const nameOf = (of: Side): string => {
    const sheet = upload[SHEET_KEYS[of]];
    const isShared = !upload.right || upload.right.file.name === upload.left!.file.name;
    const words = ((isShared && sheet) || stemOf((upload[of] ?? upload.left!).file)).replaceAll('_', ' ').trim();
    return (words.charAt(0).toUpperCase() + words.slice(1)).slice(0, LONGEST_SIDE_NAME);
  };
  const isOfUse = nameOf(side) !== '' && nameOf('left') !== nameOf('right');
  return isOfUse ? nameOf(side) : side === 'left' ? 'First side' : 'Second side';
}
