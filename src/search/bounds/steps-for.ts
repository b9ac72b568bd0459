import { denseStep } from '../vectors/dense-step.js';
import { blanksStep } from './blanks-step.js';
import { equalStep } from './equal-step.js';
import { agreementsStep, MOST_TALLIED, MOST_TALLY_ITEMS, overlapStep } from './item-steps.js';
import { LAYOUT } from './kernel.js';
import { atLeastStep, nearAxesStep, nearStep } from './near-steps.js';
import { sparseStep } from './product-steps.js';
import type { CreditStep, Program } from './program.js';
import type { Term, TermOf } from './terms.js';
import type { TileFormat } from './tile-format.js';

/** Fewer categories of one weight are quicker to compare than to tally. */
const LEAST_TALLIED = 3;
/** With more values than this, a category's bytes would collide too often, and it is looked up as an item. */
const MANY_VALUES = 1024;
const TERMS_PER_STEP = 6;

/** Splits terms, which come heaviest first, into runs of at most `most` that suit their run's first. */
function runsOf<T extends Term>(terms: readonly T[], most: number, suits: (first: T, term: T) => boolean): T[][] {
  const runs: T[][] = [];
  for (const term of terms) {
    const run = runs.at(-1);
    if (run && run.length < most && suits(run[0], term)) run.push(term);
    else runs.push([term]);
  }
  return runs;
}

interface PlannedStep {
  write: CreditStep;
  kind: Term['bound']['kind'];
  share: number;
}

function planOf(terms: readonly Term[], write: CreditStep): PlannedStep {
  return { write, kind: terms[0].bound.kind, share: terms.reduce((sum, { share }) => sum + share, 0) };
}

function prune(program: Program): void {
  program.push(LAYOUT.STEP_PRUNE);
  program.push(0);
  program.push(0);
}

/**
 * First come the steps that always read a whole tile. Distances follow, heaviest first, each over the strips that pruning
 * has left. Vectors are last, since they cost little where the others have left few rows.
 */
export function stepsFor(...given: Parameters<typeof planSteps>): CreditStep[] {
  const planned = planSteps(...given);
  const distances = planned.filter(({ kind }) => kind === 'near' || kind === 'atLeast');
  const vectors = planned.filter(({ kind }) => kind === 'dense');
  return [
    ...planned.filter((step) => !distances.includes(step) && !vectors.includes(step)).map(({ write }) => write),
    ...distances.sort((a, b) => b.share - a.share).flatMap(({ write }) => [prune, write]),
    ...vectors.map(({ write }) => write),
  ];
}

/** Chooses the kernel's pass for each term. Terms of one kind and of like weight share a step, which saves passes. */
function planSteps(
  unsorted: readonly Term[],
  unit: number,
  format: TileFormat,
  { tallyCategories }: { tallyCategories: boolean },
): PlannedStep[] {
  const terms = unsorted.filter(({ blanks }) => !blanks).sort((a, b) => b.share - a.share);
  const categories = terms.filter((term): term is TermOf<'equal'> => term.bound.kind === 'equal');
  const valuesOf = ({ bound }: TermOf<'equal'>): number => bound.theirs.hashes.length;
  const tallied = runsOf(
    categories.filter((term) => tallyCategories && valuesOf(term) <= MOST_TALLY_ITEMS / MOST_TALLIED),
    MOST_TALLIED,
    (first, term) => first.share === term.share,
  ).filter((run) => run.length >= LEAST_TALLIED);
  const compared = categories.filter(
    (term) => valuesOf(term) <= MANY_VALUES && !tallied.some((run) => run.includes(term)),
  );
  const quantities = terms.filter(
    (term): term is TermOf<'near'> => term.bound.kind === 'near' && term.bound.axes.length === 1,
  );
  const together = new Set<Term>([...tallied.flat(), ...compared, ...quantities]);

  const weighsAlike = (first: Term, term: Term): boolean => first.share <= TERMS_PER_STEP * term.share;
  return [
    ...runsOf(compared, TERMS_PER_STEP, weighsAlike).map((run) => planOf(run, equalStep(run, unit, format))),
    // The kernel runs tallies together where they follow each other.
    ...tallied.map((run) => planOf(run, agreementsStep(run, unit, format))),
    ...terms.filter((term) => !together.has(term)).map((term) => planOf([term], stepFor(term, unit, format))),
    ...runsOf(quantities, 2, weighsAlike).map((run) => planOf(run, nearStep(run, unit, format))),
    ...unsorted.flatMap(({ bound, share, blanks }) => {
      if (!blanks) return [];
      const [ifFilled] = planSteps([{ bound, share }], unit, format, { tallyCategories });
      return { ...ifFilled, write: blanksStep(ifFilled.write, blanks, share * unit, format) };
    }),
  ];
}

function stepFor({ bound, share }: Term, unit: number, format: TileFormat): CreditStep {
  switch (bound.kind) {
    case 'near':
      return nearAxesStep({ bound, share }, unit, format);
    case 'atLeast':
      return atLeastStep({ bound, share }, unit, format);
    case 'own':
      return (program, owner, zoom) =>
        void (program.fullLevels += (bound.similarity(owner) || 0) * share * unit * 2 ** zoom);
    case 'sparse':
      return sparseStep({ bound, share }, unit, format);
    case 'dense':
      return denseStep({ bound, share }, unit, format);
    default:
      return overlapStep({ bound, share }, unit, format);
  }
}
