// What each formula keeps in a partner's record, and how it asks kernel/scores.ts for its part of the scores.
import { MISSING_CODE, type Sets } from '../../comparators/encoded.js';
import type { Formula } from '../../comparators/formula.js';
import { sizeOf } from '../bounds/item-index.js';
import type { Kernel } from '../bounds/kernel.js';

/** Codes and items take 16 bits. Two numbers are kept for missing ones, which must not equal each other. */
export const MOST_CODES = 0xfffe;
const [OWNER_LACKS, PARTNER_LACKS] = [0xfffe, 0xffff];
export const AGREEMENTS_PER_TERM = 8;
/** The kernel reads items in fours. */
const ITEM_RUN = 4;
/** Longer lists are runs of whole cache lines wherever they lie. */
const MOST_ITEM_ROOM = 64;
const SAMPLE_ROWS = 1024;

/** Where a term's values lie: in the first record, and from one to the next. */
export interface Place {
  kernel: Kernel;
  values: number;
  stride: number;
}

/** Adds to the sums of the first `count` partners of the kernel's batch. */
export type AddToBatch = (owner: number, count: number) => void;

export interface RecordTerm {
  /** In each record. */
  readonly bytes: number;
  /** Outside the records. */
  readonly otherBytes: number;
  write(place: Place, partners: Int32Array): AddToBatch;
}

/** Earns its credit, in millionths, where two codes are equal. */
export interface Agreement {
  mine: (owner: number) => number;
  theirs: (partner: number) => number;
  credit: number;
}

export function agreementsTerm(agreements: readonly Agreement[]): RecordTerm {
  const [codeBytes, sets] = [2 * AGREEMENTS_PER_TERM, 2 ** AGREEMENTS_PER_TERM];
  const otherBytes = codeBytes + 8 * sets;
  return {
    bytes: 2 * agreements.length,
    otherBytes,
    write({ kernel, values, stride }, partners) {
      const own = kernel.allocate(otherBytes);
      const { halfWords, doubles, exports } = kernel;
      agreements.forEach(({ theirs, credit }, lane) => {
        for (let set = 0; set < sets; set++) if ((set >> lane) & 1) doubles[(own + codeBytes) / 8 + set] += credit;
        for (let i = 0; i < partners.length; i++) {
          const code = theirs(partners[i]);
          halfWords[((values + partners[i] * stride) >>> 1) + lane] = code === MISSING_CODE ? PARTNER_LACKS : code;
        }
      });
      let written = -1;
      return (owner, count) => {
        for (let lane = 0; owner !== written && lane < agreements.length; lane++) {
          const code = agreements[lane].mine(owner);
          halfWords[(own >>> 1) + lane] = code === MISSING_CODE ? OWNER_LACKS : code;
        }
        written = owner;
        exports.addAgreements(values, stride, count, own);
      };
    },
  };
}

type FormulaOf<Kind extends Formula['kind']> = Extract<Formula, { kind: Kind }>;

export function recordTermOf(
  formula: Exclude<Formula, { kind: 'equal' }>,
  credit: number,
  partners: Int32Array,
): RecordTerm {
  if (formula.kind === 'overlap') return overlapTerm(formula, credit, partners);
  if (formula.kind === 'merit') {
    return doublesTerm(1, formula.similarity, ({ kernel, values, stride }) => (_owner, count) => {
      kernel.exports.addMerit(values, stride, count, credit);
    });
  }
  const [{ width, coordinates: mine }, { coordinates: theirs }] = [formula.mine, formula.theirs];
  return doublesTerm(
    width,
    (at) => theirs[at],
    ({ kernel: { exports }, values, stride }) =>
      (owner, count) => {
        const at = owner * width;
        if (Number.isNaN(mine[at])) return;
        if (formula.kind === 'closeness')
          exports.addCloseness(values, stride, count, mine[at], formula.scale, formula.direction, credit);
        else exports.addNearness(values, stride, count, mine[at], mine[at + 1], mine[at + 2], formula.scale, credit);
      },
  );
}

/** `valueAt` takes `row × width + axis`. */
function doublesTerm(width: number, valueAt: (at: number) => number, adder: (place: Place) => AddToBatch): RecordTerm {
  return {
    bytes: 8 * width,
    otherBytes: 0,
    write(place, partners) {
      const { kernel, values, stride } = place;
      for (let axis = 0; axis < width; axis++) {
        for (let i = 0; i < partners.length; i++)
          kernel.doubles[((values + partners[i] * stride) >>> 3) + axis] = valueAt(partners[i] * width + axis);
      }
      return adder(place);
    },
  };
}

const inRuns = (items: number): number => Math.ceil(items / ITEM_RUN) * ITEM_RUN;

/** Enough for nine lists in ten. */
function itemRoomFor(sets: Sets, partners: Int32Array): number {
  const step = Math.ceil(partners.length / SAMPLE_ROWS);
  const sizes = Int32Array.from({ length: partners.length / step || 0 }, (_, i) => sizeOf(sets, partners[i * step]));
  return Math.min(MOST_ITEM_ROOM, inRuns(sizes.sort()[Math.floor(0.9 * sizes.length)] || 1));
}

function overlapTerm({ mine, theirs, over }: FormulaOf<'overlap'>, credit: number, partners: Int32Array): RecordTerm {
  const room = itemRoomFor(theirs, partners);
  let longBytes = 0;
  for (let i = 0; i < partners.length; i++) {
    const size = sizeOf(theirs, partners[i]);
    if (size > room) longBytes += 2 * inRuns(size);
  }
  // Items count from 1, since 0 pads a list.
  const heldBytes = 1 + Math.max(mine.hashes.length, theirs.hashes.length);
  const [ownPart, theirPart, sharedPart] = [
    over === 'theirs' ? 0 : 1,
    over === 'mine' ? 0 : 1,
    over === 'union' ? -1 : 0,
  ];
  return {
    bytes: 2 + 2 * room,
    otherBytes: longBytes + heldBytes,
    write(place, rows) {
      const { kernel, values, stride } = place;
      const longLists = kernel.allocate(longBytes + heldBytes);
      const held = longLists + longBytes;
      writeLists(place, theirs, rows, room, longLists);
      const [marks, { addOverlap }] = [kernel.bytes.subarray(held + 1, held + heldBytes), kernel.exports];
      let [marked, size] = [-1, 0];
      return (owner, count) => {
        if (owner !== marked) {
          if (size > 0) mark(marks, mine, marked, 0);
          size = mark(marks, mine, (marked = owner), 1);
        }
        if (size > 0) addOverlap(values, stride, count, room, held, ownPart * size, theirPart, sharedPart, credit);
      };
    },
  };
}

/** Returns how many items the row has. */
function mark(marks: Uint8Array, { spans, items }: Sets, row: number, value: number): number {
  const from = spans[2 * row];
  const to = spans[2 * row + 1];
  for (let at = from; at < to; at++) marks[items[at]] = value;
  return to - from;
}

function writeLists(place: Place, { spans, items }: Sets, rows: Int32Array, room: number, longLists: number): void {
  const [{ values, stride }, { halfWords }] = [place, place.kernel];
  for (let i = 0, nextLong = longLists; i < rows.length; i++) {
    const from = spans[2 * rows[i]];
    const size = spans[2 * rows[i] + 1] - from;
    let into = (values + rows[i] * stride) >>> 1;
    halfWords[into++] = size;
    if (size > room) {
      halfWords[into] = nextLong;
      halfWords[into + 1] = nextLong >>> 16;
      into = nextLong >>> 1;
      nextLong += 2 * inRuns(size);
    }
    for (let item = 0; item < size; item++) halfWords[into + item] = 1 + items[from + item];
  }
}
