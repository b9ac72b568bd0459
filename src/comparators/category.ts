import { cellText } from '../core/cell.js';
import { normaliseCategory } from '../values/category.js';
import { isRoundedCode, isSpreadsheetError } from '../values/lost-digits.js';
import { digitsOf } from '../values/phone.js';
import { holdsYesNo, readYesNo } from '../values/yes-no.js';
import { type AddSimilarities, type Comparator, oneColumn, type Operands, type Sample } from './comparator.js';
import { type Codes, MISSING_CODE, type Points, type Reading } from './encoded.js';
import type { CategoryField } from './field.js';
import { PHONE_READING, phoneBound, samePhones } from './phone.js';

export interface FittedLabels {
  /** Set where the labels are answers, so that `TRUE`, `1` and `Ja` are one. */
  isYesNo?: true;
}

/** The samples are those of all the columns that are compared with each other. */
export function fitLabels(samples: readonly Sample[]): FittedLabels {
  return holdsYesNo([...new Set(samples)].flatMap((sample) => sample.tally())) ? { isYesNo: true } : {};
}

/** Of a label that is normalised already. */
export function labelOf({ isYesNo }: FittedLabels, label: string): string {
  const answer = isYesNo && readYesNo(label);
  return answer === undefined ? label : answer ? 'yes' : 'no';
}

export function categoryReading(fitted: FittedLabels): Reading & { shape: 'code' } {
  return {
    shape: 'code',
    noun: 'category',
    read([cell]) {
      const text = cellText(cell);
      return isRoundedCode(text) || isSpreadsheetError(text)
        ? undefined
        : labelOf(fitted, normaliseCategory(text)) || null;
    },
  };
}

const DIGITS_READING: Reading & { shape: 'code' } = {
  shape: 'code',
  noun: 'digits',
  read: ([cell]) => (isRoundedCode(cellText(cell)) ? undefined : digitsOf(cellText(cell)) || undefined),
};

function sameCodes({ mine, theirs }: Operands<Codes>): AddSimilarities {
  return (owner, partners, count, weight, sums) => {
    const code = mine.codes[owner];
    if (code === MISSING_CODE) return;
    const { codes } = theirs;
    // Arithmetic, since a branch here is mispredicted half the time.
    for (let i = 0; i < count; i++) sums[i] += weight * (Math.clz32(codes[partners[i]] ^ code) >> 5);
  };
}

const areCodes = (operands: Operands): operands is Operands<Codes> => operands.mine.shape === 'code';

export const category: Comparator<CategoryField, FittedLabels & Pick<CategoryField, 'normalize'>, Codes | Points> = {
  options: (z) => ({ ...oneColumn(z), normalize: z.enum(['digits', 'phone']).optional() }),
  fit: ({ normalize }, samples) => (normalize ? { normalize } : fitLabels(samples)),
  settled: () => ({}),
  reading: (fitted) =>
    fitted.normalize ? { digits: DIGITS_READING, phone: PHONE_READING }[fitted.normalize] : categoryReading(fitted),

  steps: [0, 1],
  similarities: (_, operands) => (areCodes(operands) ? sameCodes(operands) : samePhones(operands as Operands<Points>)),
  bound: (_, operands) =>
    areCodes(operands)
      ? { kind: 'equal', mine: operands.mine, theirs: operands.theirs }
      : phoneBound(operands as Operands<Points>),
  formula: (_, operands) =>
    areCodes(operands) ? { kind: 'equal', mine: operands.mine, theirs: operands.theirs } : undefined,
};
