import type { Comparator, Sample } from './comparator.js';
import type { Points } from './encoded.js';
import type { GeoField } from './field.js';
import {
  type Direction3,
  distanceKm,
  EARTH_RADIUS_KM,
  frameAround,
  kmAlong,
  PLACE_READING,
  placeColumns,
} from './place.js';
import { tidyScale } from './quantity.js';

function median(values: readonly number[]): number {
  return values.length === 0 ? 0 : Float64Array.from(values).sort()[values.length >> 1];
}

/** Three times the median distance from the median place: a few km for one city, thousands for a continent. */
function fitScaleKm(samples: Iterable<Sample>): number {
  const places: (readonly number[])[] = [];
  for (const sample of samples) {
    for (let node = 0; node < sample.size; node++) {
      const place = PLACE_READING.read(sample.cells(node));
      if (place) places.push(place);
    }
  }
  const middle = [0, 1, 2].map((axis) => median(places.map((place) => place[axis])));
  const length = Math.hypot(...middle) || 1;
  const centre = middle.map((coordinate) => coordinate / length);
  const distances = places.map((place) => distanceKm(place, 0, centre, 0));
  return tidyScale(3 * median(distances.filter((km) => km > 0.001)));
}

export const geo: Comparator<GeoField, { scale: number }, Points> = {
  options: (z) => ({
    column: placeColumns(z),
    against: placeColumns(z).optional(),
    scale: z.number().positive().optional(),
  }),
  fit: ({ scale }, samples) => ({ scale: scale ?? fitScaleKm(new Set(samples)) }),
  settled: ({ scale }) => ({ scale }),
  reading: () => PLACE_READING,

  similarities({ scale }, { mine, theirs }) {
    return (owner, partners, count, weight, sums) => {
      if (Number.isNaN(mine.coordinates[3 * owner])) return;
      for (let i = 0; i < count; i++) {
        const similarity = 1 - distanceKm(mine.coordinates, 3 * owner, theirs.coordinates, 3 * partners[i]) / scale;
        if (similarity > 0) sums[i] += weight * similarity;
      }
    };
  },

  formula: ({ scale }, { mine, theirs }) => ({ kind: 'nearness', mine, theirs, scale: scale / EARTH_RADIUS_KM }),

  // Four level axes draw an octagon, within 8% of the circle. The upright one parts the two faces of the globe.
  bound({ scale }, { mine, theirs }) {
    const [east, north, up] = frameAround(theirs);
    const diagonal = (sign: number): Direction3 => [
      (east[0] + sign * north[0]) * Math.SQRT1_2,
      (east[1] + sign * north[1]) * Math.SQRT1_2,
      (east[2] + sign * north[2]) * Math.SQRT1_2,
    ];
    return {
      kind: 'near',
      axes: [east, north, diagonal(1), diagonal(-1), up].map((direction) => ({
        mine: (row) => kmAlong(mine, row, direction) / scale,
        theirs: (row) => kmAlong(theirs, row, direction) / scale,
      })),
    };
  },
};
