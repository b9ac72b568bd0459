import type { Points } from '../../comparators/encoded.js';
import type { Steps } from '../../core/long-work/steps.js';
import type { SideView } from '../../snapshot/side-view.js';
import { type Term, type TermOf, termsOf } from '../bounds/terms.js';
import { type Choice, chooseBasis, type Demand } from './choose-basis.js';
import { type Sketches, sketchesOf } from './sketch.js';

const NO_DEMAND: Demand = { owners: new Int32Array(0), ownerCount: 0, depth: 0 };

/** Vectors, with what the kernel reads of them. */
export interface SketchedPoints extends Points {
  readonly sketched?: Sketches;
}

/** A choice for one direction of one field. */
export interface VectorChoice extends Choice {
  readonly mine: Points;
  readonly theirs: Points;
}

/** For each vector term that has no sketches yet. */
export function* chooseBases(view: SideView, demand: Demand): Steps<VectorChoice[]> {
  const choices: VectorChoice[] = [];
  for (const term of termsOf(view).filter((some): some is TermOf<'dense'> => some.bound.kind === 'dense')) {
    const { mine, theirs }: Record<'mine' | 'theirs', SketchedPoints> = term.bound;
    if (!theirs.sketched) choices.push({ ...(yield* chooseBasis(view, term, demand)), mine, theirs });
  }
  return choices;
}

/** The same view, in which the chosen terms have sketches. Shared memory is for threads only, since it is freed late. */
export function* withSketches(view: SideView, choices: readonly VectorChoice[], isShared: boolean): Steps<SideView> {
  if (choices.length === 0) return view;
  const made: Record<'mine' | 'theirs', SketchedPoints>[] = [];
  for (const { mine, theirs, basis } of choices) {
    const partners = { ...theirs, sketched: yield* sketchesOf(theirs, basis, isShared) };
    const owners = isSame(mine, theirs) ? partners : { ...mine, sketched: yield* sketchesOf(mine, basis, isShared) };
    made.push({ mine: owners, theirs: partners });
  }
  const fields = view.fields.map(({ field, directions }) => ({
    field,
    directions: directions.map((operands) => ({
      ...operands,
      ...made[choices.findIndex(({ mine, theirs }) => mine === operands.mine && theirs === operands.theirs)],
    })),
  }));
  return { ...view, fields };
}

/** Both steps, for a search on this thread. With no demand, it spends nothing on choosing. */
export function* withOwnSketches(view: SideView, demand = NO_DEMAND): Steps<SideView> {
  return yield* withSketches(view, yield* chooseBases(view, demand), false);
}

export function sketchesIn({ sketched }: SketchedPoints): Sketches {
  if (!sketched) throw new Error('The kernel needs a view with sketches.');
  return sketched;
}

/** The partners'. */
export function sketchesOfTerms(terms: readonly Term[]): Sketches[] {
  return terms.flatMap(({ bound }) => (bound.kind === 'dense' ? sketchesIn(bound.theirs) : []));
}

export function isSame({ coordinates: first }: Points, { coordinates: second }: Points): boolean {
  return first.buffer === second.buffer && first.byteOffset === second.byteOffset && first.length === second.length;
}
