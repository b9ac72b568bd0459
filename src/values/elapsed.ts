import type { Cell } from '../core/cell.js';

const DAY_MS = 86_400_000;

/** A UTC date, as `2031-03-25`. */
export type IsoDate = string;

export function utcDateOf(time: Date): IsoDate {
  return time.toISOString().slice(0, 10);
}

/** The whole years or days from a day, counted from 1970, to `today`, as a cell. Blank for NaN. */
export function elapsedCell(unit: 'years' | 'days', day: number, today: IsoDate): Cell {
  if (Number.isNaN(day)) return '';
  const now = new Date(today);
  if (unit === 'days') return { json: String(now.getTime() / DAY_MS - Math.floor(day)) };
  const then = new Date(day * DAY_MS);
  const isAnniversaryToCome = (now.getUTCMonth() - then.getUTCMonth() || now.getUTCDate() - then.getUTCDate()) < 0;
  return { json: String(now.getUTCFullYear() - then.getUTCFullYear() - Number(isAnniversaryToCome)) };
}
