import { fitSeparator, listReader } from '../values/list.js';
import { agreed, type Comparator, forBoth, oneColumn } from './comparator.js';
import type { Reading, Sets } from './encoded.js';
import type { ListField } from './field.js';

interface FittedList {
  separators: [string, string];
  over: NonNullable<ListField['over']>;
}

export function listReading(separator: string): Reading & { shape: 'set' } {
  let read: ReturnType<typeof listReader> | undefined;
  return { shape: 'set', noun: 'list', read: ([cell]) => ({ items: (read ??= listReader(separator))(cell) }) };
}

function divisorOf({ over }: FittedList, mineIsColumn: boolean): 'union' | 'mine' | 'theirs' {
  if (over === 'union') return over;
  return (over === 'column') === mineIsColumn ? 'mine' : 'theirs';
}

export const list: Comparator<ListField, FittedList, Sets> = {
  options: (z) => ({
    ...oneColumn(z),
    separator: z.string().min(1).optional(),
    over: z.enum(['union', 'column', 'against']).optional(),
  }),

  fit: (field, samples) => ({
    separators: forBoth(samples, (sample) => field.separator ?? fitSeparator(sample.tally())),
    over: field.over ?? 'union',
  }),

  settled: ({ separators }) => ({ separator: agreed(separators) }),
  reading: ({ separators }, operand) => listReading(separators[operand]),
  isDirected: ({ over }) => over !== 'union',

  similarities(fitted, { mine, theirs, mineIsColumn }) {
    const over = divisorOf(fitted, mineIsColumn);
    const [isUnion, isMine] = [over === 'union', over === 'mine'];
    const held = new Uint8Array(mine.hashes.length);
    return (owner, partners, count, weight, sums) => {
      const from = mine.spans[2 * owner];
      const to = mine.spans[2 * owner + 1];
      if (from === to) return;
      const { spans, items } = theirs;
      for (let at = from; at < to; at++) held[mine.items[at]] = 1;
      for (let i = 0; i < count; i++) {
        const start = spans[2 * partners[i]];
        const end = spans[2 * partners[i] + 1];
        if (start === end) continue;
        let shared = 0;
        for (let at = start; at < end; at++) shared += held[items[at]];
        const divisor = isUnion ? to - from + end - start - shared : isMine ? to - from : end - start;
        sums[i] += weight * (shared / divisor);
      }
      for (let at = from; at < to; at++) held[mine.items[at]] = 0;
    };
  },

  bound: (fitted, { mine, theirs, mineIsColumn }) => ({
    kind: 'overlap',
    mine,
    theirs,
    over: divisorOf(fitted, mineIsColumn),
  }),
};
