// Places as points on the unit sphere. The haversine of their angle is a quarter of their squared chord.
import type * as Zod from 'zod';
import { readDegrees } from '../values/degrees.js';
import type { Points, Reading } from './encoded.js';

export const EARTH_RADIUS_KM = 6371.0088;

export type Direction3 = readonly [number, number, number];

export function placeColumns(z: typeof Zod): Zod.ZodType {
  return z.tuple([z.string().min(1), z.string().min(1)], 'must name two columns, as [latitude, longitude]');
}

export const PLACE_READING: Reading & { shape: 'point' } = {
  shape: 'point',
  width: 3,
  noun: 'place',
  read([latitudeCell, longitudeCell]) {
    if (latitudeCell === '' || longitudeCell === '') return null;
    const [latitude, longitude] = [readDegrees(latitudeCell, 'NS'), readDegrees(longitudeCell, 'EW')];
    if (!(Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180)) return undefined;
    // Geocoders write this where they find nothing. It lies in the open sea.
    if (latitude === 0 && longitude === 0) return null;
    const [north, east] = [(latitude * Math.PI) / 180, (longitude * Math.PI) / 180];
    return [Math.cos(north) * Math.cos(east), Math.cos(north) * Math.sin(east), Math.sin(north)];
  },
};

/** The great-circle distance between the places that start at `a[i]` and `b[j]`; NaN if one is missing. */
export function distanceKm(a: ArrayLike<number>, i: number, b: ArrayLike<number>, j: number): number {
  const x = a[i] - b[j];
  const y = a[i + 1] - b[j + 1];
  const z = a[i + 2] - b[j + 2];
  return 2 * EARTH_RADIUS_KM * Math.asin(Math.min(1, Math.sqrt(x * x + y * y + z * z) / 2));
}

/** East, north and up at the middle of the places. Any frame gives true bounds; this one gives tight ones. */
export function frameAround({ coordinates }: Points): [Direction3, Direction3, Direction3] {
  let [x, y, z] = [0, 0, 0];
  for (let at = 0; at < coordinates.length; at += 3) {
    if (Number.isNaN(coordinates[at])) continue;
    // Whole numbers add up alike in any row order.
    x += Math.round(coordinates[at] * 1000);
    y += Math.round(coordinates[at + 1] * 1000);
    z += Math.round(coordinates[at + 2] * 1000);
  }
  const [longitude, latitude] = [Math.atan2(y, x), Math.atan2(z, Math.hypot(x, y))];
  const [sinLon, cosLon, sinLat, cosLat] = [longitude, latitude].flatMap((angle) => [Math.sin(angle), Math.cos(angle)]);
  return [
    [-sinLon, cosLon, 0],
    [-sinLat * cosLon, -sinLat * sinLon, cosLat],
    [cosLat * cosLon, cosLat * sinLon, sinLat],
  ];
}

/** A place's position along a direction. Two positions never differ by more than the places' distance. */
export function kmAlong({ coordinates }: Points, row: number, direction: Direction3): number {
  const at = 3 * row;
  return (
    EARTH_RADIUS_KM *
    (coordinates[at] * direction[0] + coordinates[at + 1] * direction[1] + coordinates[at + 2] * direction[2])
  );
}
