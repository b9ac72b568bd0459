import type { Points } from '../comparators/encoded.js';
import {
  distanceKm,
  EARTH_RADIUS_KM,
  frameAround,
  kmAlong,
  PLACE_READING,
  placeColumns,
} from '../comparators/place.js';
import { numberReading, type PointReading } from '../comparators/quantity-readings.js';
import { cellText } from '../core/cell.js';
import { meansNoLimit } from '../values/any-wish.js';
import { fitDecimal } from '../values/decimal.js';
import type { Decimal } from '../values/number.js';
import { intervalMasks } from './interval.js';
import type { Inputs, PlainRuleKind } from './rule-kind.js';
import type { NearRule } from './rule.js';

/** More than any rounding error of a position, so that a mask never stops a pair on the very limit. */
const SLACK_KM = 1e-6;

/** NaN for a node that states no limit. */
function limitOf({ km }: NearRule, wishers: Inputs<Points>): (row: number) => number {
  return typeof km === 'number' ? () => km : (row) => wishers.km.coordinates[row];
}

/** `50+` sets no limit, and no distance is below 0. */
function limitReading(decimal: Decimal | null): PointReading {
  const reading = numberReading(
    { decimal, unit: 'km' },
    {
      width: 1,
      unreadableWish: [-1],
      of(amount, cell) {
        if (!amount) return meansNoLimit(cellText(cell)) ? null : undefined;
        return amount.high === Infinity ? null : amount.high >= 0 ? [amount.high] : undefined;
      },
    },
  );
  return { ...reading, noun: 'distance' };
}

/** Half the sides of a box within a ball of radius 1: east, north and up. Places differ little in the last. */
const INNER_BOX = [0.69, 0.69, 0.2];

function chordKm(km: number): number {
  return 2 * EARTH_RADIUS_KM * Math.sin(Math.min(Math.PI, km / EARTH_RADIUS_KM) / 2);
}

/** A box about each wisher, which reaches `reachOf` its limit along each axis. */
function boxMasks(reachOf: (km: number, axis: number) => number): (typeof near)['masks'] {
  return (rule, owners, partners, wisher) => {
    const [wishers, others] = wisher === 'owner' ? [owners, partners] : [partners, owners];
    const limit = limitOf(rule, wishers);
    return frameAround(partners.value).flatMap((direction, axis) => {
      const end = (row: number, sign: number): number =>
        Number.isNaN(limit(row))
          ? sign * Infinity
          : kmAlong(wishers.value, row, direction) + sign * reachOf(limit(row), axis);
      return intervalMasks(
        {
          value: (row) => kmAlong(others.value, row, direction),
          low: (row) => end(row, -1),
          high: (row) => end(row, 1),
        },
        wisher,
      );
    });
  };
}

export const near: PlainRuleKind<NearRule, { decimal: Decimal | null }, Inputs<Points>> = {
  options: (z) => ({ column: placeColumns(z), km: z.union([z.number().min(0), z.string().min(1)]) }),
  columns: ({ column, km }) => ({ value: column, ...(typeof km === 'string' && { km: [km] }) }),
  label: ({ column, km }) => `${column.join('+')} near ${typeof km === 'number' ? `${km} km` : km}`,
  fit: ({ km }, samples) => ({ decimal: typeof km === 'string' ? fitDecimal(samples.km.tally(), km) : '.' }),
  reading: ({ decimal }, input) => (input === 'value' ? PLACE_READING : limitReading(decimal)),

  isUnreadable: ({ km }, row) => km !== undefined && km.coordinates[row] < 0,

  accepts(rule, wishers, others) {
    const limit = limitOf(rule, wishers);
    return (wisher, other) => {
      const km = limit(wisher);
      return (
        Number.isNaN(km) || distanceKm(wishers.value.coordinates, 3 * wisher, others.value.coordinates, 3 * other) <= km
      );
    };
  },

  masks: boxMasks((km) => km + SLACK_KM),
  innerMasks: boxMasks((km, axis) => INNER_BOX[axis] * chordKm(km) - SLACK_KM),
};
