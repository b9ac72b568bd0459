// Callers in plain JavaScript have no compiler to refuse a wrong argument.
import { DUPLICATES, type Duplicates } from '../core/duplicates.js';
import { InputError } from '../core/errors.js';
import { HIDDEN_FROM, type HiddenFrom } from '../core/exclusion.js';
import type { Model } from '../model/model.js';
import type { OnNote } from '../core/notes.js';
import type { Side } from '../core/node-table.js';
import { FILE_FORMATS, type FileFormat } from '../files/write/formats.js';
import type { FileOptions } from './api/files.js';
import type { ModelOptions, SideOption } from './api/input.js';

export const MOST_THREADS = 1024;

export const ignoreNote: OnNote = () => {};

export function sideOf({ side = 'left' }: SideOption): Side {
  if (side === 'left' || side === 'right') return side;
  throw new InputError({
    code: 'bad-argument',
    problem: `There is no side "${String(side)}".`,
    fix: 'Use left or right.',
  });
}

export function duplicatesOf({ duplicates = 'error' }: ModelOptions): Duplicates {
  if (DUPLICATES.includes(duplicates)) return duplicates;
  throw new InputError({
    code: 'bad-argument',
    problem: `duplicates cannot be "${String(duplicates)}".`,
    fix: 'Use error, first, last or keep.',
  });
}

export function hiddenFromOf({ hiddenFrom = 'both' }: { hiddenFrom?: HiddenFrom }): HiddenFrom {
  if (HIDDEN_FROM.includes(hiddenFrom)) return hiddenFrom;
  throw new InputError({
    code: 'bad-argument',
    problem: `hiddenFrom cannot be "${String(hiddenFrom)}".`,
    fix: 'Use both, reference or matched.',
  });
}

export function checkedTime(name: string, time: unknown): Date {
  if (time instanceof Date && time.getUTCFullYear() >= 1 && time.getUTCFullYear() <= 9999) return time;
  throw new InputError({
    code: 'bad-argument',
    problem: `${name} is not a time.`,
    fix: 'Give a valid Date, before the year 10000.',
  });
}

export function fileFormatOf({ format = 'csv' }: FileOptions): FileFormat {
  if (FILE_FORMATS.includes(format)) return format;
  throw new InputError({
    code: 'bad-argument',
    problem: `There is no format "${format}".`,
    fix: `Use ${FILE_FORMATS.join(', ')}.`,
  });
}

export function checkSideHasLists(side: Side, bipartite: boolean): void {
  if (side === 'left' || bipartite) return;
  throw new InputError({
    code: 'no-right-side',
    problem: 'The matching is symmetric, so there is no right side.',
    fix: 'Leave the side out; or, to match two sides, give a right file or a "partition".',
  });
}

export function checkSidesSuitModel(sides: Side[], model: Model): void {
  if (model.matchType !== 'symmetric' || !sides.includes('right')) return;
  throw new InputError({
    code: 'no-right-side',
    problem: 'The model is symmetric, so it takes no right nodes.',
    fix: 'Give one table and no "partition", or take "matchType" out of the model.',
  });
}

export function wholeNumber(name: string, value: number, most: number, least = 1): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new InputError({
    code: 'bad-argument',
    problem: `${name} cannot be ${value}.`,
    fix: `Give a whole number from ${least} to ${most.toLocaleString('en')}.`,
  });
}
