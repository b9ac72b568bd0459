import { cellText } from '../core/cell.js';
import { normaliseCategory } from '../values/category.js';
import { type Comparator, oneColumn } from './comparator.js';
import { type Codes, MISSING_CODE, type Reading } from './encoded.js';
import type { CategoryField } from './field.js';

export const CATEGORY_READING: Reading & { shape: 'code' } = {
  shape: 'code',
  noun: 'category',
  read: ([cell]) => normaliseCategory(cellText(cell)) || null,
};

export const category: Comparator<CategoryField, object, Codes> = {
  options: oneColumn,
  fit: () => ({}),
  settled: () => ({}),
  reading: () => CATEGORY_READING,

  steps: [0, 1],

  similarities(_, { mine, theirs }) {
    return (owner, partners, count, weight, sums) => {
      const code = mine.codes[owner];
      if (code === MISSING_CODE) return;
      const { codes } = theirs;
      // Arithmetic, since a branch here is mispredicted half the time.
      for (let i = 0; i < count; i++) sums[i] += weight * (Math.clz32(codes[partners[i]] ^ code) >> 5);
    };
  },

  bound: (_, { mine, theirs }) => ({ kind: 'equal', mine, theirs }),
};
