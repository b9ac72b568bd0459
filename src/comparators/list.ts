import { listReader, type ListSpelling } from '../values/list.js';
import { adaptLists, fitListSpelling } from '../values/list-spelling.js';
import { type Comparator, oneColumn, type Operands, type Sample } from './comparator.js';
import type { Reading, Sets } from './encoded.js';
import type { ListField } from './field.js';
import type { Formula } from './formula.js';

interface FittedList extends ListSpelling {
  over: NonNullable<ListField['over']>;
}

/** The samples are those of all the columns whose items are compared with each other. */
export function fitLists(separator: string | undefined, samples: readonly Sample[]): ListSpelling {
  return separator ? { separator } : fitListSpelling(...[...new Set(samples)].map((sample) => sample.tally()));
}

export function listReading(spelling: ListSpelling): Reading & { shape: 'set' } {
  let read: ReturnType<typeof listReader> | undefined;
  return {
    shape: 'set',
    noun: 'list',
    read: ([cell]) => ({ items: (read ??= listReader(spelling))(cell) }),
    adapt(cells) {
      const adapted = adaptLists(spelling, cells);
      return adapted && listReading(adapted);
    },
  };
}

/** The one separator that reads every cell as the fit does, if there is one. */
function soleSeparator({ separators = [], joints = [] }: ListSpelling): string | undefined {
  return separators.length === 1 && joints.length === 0 ? separators[0] : undefined;
}

function divisorOf({ over }: FittedList, mineIsColumn: boolean): 'union' | 'mine' | 'theirs' {
  if (over === 'union') return over;
  return (over === 'column') === mineIsColumn ? 'mine' : 'theirs';
}

function overlapOf(
  fitted: FittedList,
  { mine, theirs, mineIsColumn }: Operands<Sets>,
): Extract<Formula, { kind: 'overlap' }> {
  return { kind: 'overlap', mine, theirs, over: divisorOf(fitted, mineIsColumn) };
}

export const list: Comparator<ListField, FittedList, Sets> = {
  options: (z) => ({
    ...oneColumn(z),
    separator: z.string().min(1).optional(),
    over: z.enum(['union', 'column', 'against']).optional(),
  }),

  fit: ({ separator, over = 'union' }, samples) => ({ ...fitLists(separator, samples), over }),
  settled: (fitted) => ({ separator: soleSeparator(fitted) }),
  reading: listReading,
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

  bound: overlapOf,
  formula: overlapOf,
};
