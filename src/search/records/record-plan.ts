import { MISSING_CODE } from '../../comparators/encoded.js';
import type { Formula } from '../../comparators/formula.js';
import { COMPARATORS } from '../../comparators/registry.js';
import { SCORE_UNIT } from '../../lists/chunk.js';
import { type Blanks, blanksOf } from '../../scoring/blanks.js';
import { ScoreFormula } from '../../scoring/formula.js';
import type { SideView, ViewedField } from '../../snapshot/side-view.js';
import {
  type Agreement,
  AGREEMENTS_PER_TERM,
  agreementsTerm,
  MOST_CODES,
  type RecordTerm,
  recordTermOf,
} from './record-terms.js';

/** Of one thread's records. Further fields are read from their columns. */
const MOST_BYTES = 2 ** 29;

export interface RecordPlan {
  /** Those with doubles come first. */
  terms: RecordTerm[];
  /** The fields that only their comparators can score, with what a similarity of 1 earns, in millionths. */
  others: { viewed: ViewedField; credit: number }[];
}

/** Chooses the fields that records hold: those with a formula, as far as they fit. */
export function planRecords(view: SideView): RecordPlan {
  const scoreFormula = new ScoreFormula(view);
  const plan: RecordPlan = { terms: [], others: [] };
  const agreements: Agreement[] = [];
  let bytes = 0;
  for (const viewed of view.fields) {
    const credit = SCORE_UNIT * scoreFormula.shareOf(viewed.field.weight);
    const parts = partsOf(viewed, credit, view.livePartners);
    const more = parts ? bytesOf(parts, view.partnerHashes.length / 2) : Infinity;
    if (!parts || bytes + more > MOST_BYTES) {
      plan.others.push({ viewed, credit });
      continue;
    }
    bytes += more;
    plan.terms.push(...parts.terms);
    agreements.push(...parts.agreements);
  }
  for (let from = 0; from < agreements.length; from += AGREEMENTS_PER_TERM)
    plan.terms.push(agreementsTerm(agreements.slice(from, from + AGREEMENTS_PER_TERM)));
  plan.terms.sort((a, b) => Number(b.bytes % 8 === 0) - Number(a.bytes % 8 === 0));
  return plan;
}

interface Parts {
  terms: RecordTerm[];
  agreements: Agreement[];
}

function bytesOf({ terms, agreements }: Parts, rows: number): number {
  return terms.reduce((sum, { bytes, otherBytes }) => sum + rows * bytes + otherBytes, 2 * rows * agreements.length);
}

function hasTooManyCodes(formula: Formula): boolean {
  const isCoded = formula.kind === 'equal' || formula.kind === 'overlap';
  return isCoded && Math.max(formula.mine.hashes.length, formula.theirs.hashes.length) > MOST_CODES;
}

function partsOf({ field, directions }: ViewedField, fieldCredit: number, partners: Int32Array): Parts | undefined {
  const parts: Parts = { terms: [], agreements: [] };
  const credit = fieldCredit / directions.length;
  for (const operands of directions) {
    const formula = COMPARATORS[field.compare].formula?.(field.fitted, operands);
    if (!formula || hasTooManyCodes(formula)) return undefined;
    if (formula.kind === 'equal') {
      const [mine, theirs] = [formula.mine.codes, formula.theirs.codes];
      parts.agreements.push({ mine: (row) => mine[row], theirs: (row) => theirs[row], credit });
    } else parts.terms.push(recordTermOf(formula, credit, partners));
    const blanks = blanksOf(field, operands);
    if (blanks) parts.agreements.push(...agreementsOf(blanks, credit));
  }
  return parts;
}

/** Each way in which a pair can be blank is an agreement of its own. */
function agreementsOf(blanks: Blanks, credit: number): Agreement[] {
  const codeIf = (holds: boolean): number => (holds ? 0 : MISSING_CODE);
  const way = (ownerIs: boolean, partnerIs: boolean, similarity: number): Agreement => ({
    mine: (owner) => codeIf(blanks.isOwnerBlank(owner) === ownerIs),
    theirs: (partner) => codeIf(blanks.isPartnerBlank(partner) === partnerIs),
    credit: credit * similarity,
  });
  const ways = [way(true, false, blanks.ofOwner), way(false, true, blanks.ofPartner), way(true, true, blanks.ofBoth)];
  return ways.filter((agreement) => agreement.credit > 0);
}
