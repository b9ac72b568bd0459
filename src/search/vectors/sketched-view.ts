import type { Points } from '../../comparators/encoded.js';
import type { Steps } from '../../core/long-work/steps.js';
import type { SideView } from '../../snapshot/side-view.js';
import { type Term, type TermOf, termsOf } from '../bounds/terms.js';
import { type Choice, chooseBasis, type Demand } from './choose-basis.js';
import { type Sketches, sketchesOf } from './sketch.js';

const FEW_TO_CHOOSE_FOR = 256;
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

/** By the memory of the partners' points, and then of the owners'. */
const choicesMade = new WeakMap<ArrayBufferLike, WeakMap<ArrayBufferLike, { choice: Choice; ownerCount: number }>>();

/** A choice stands until a far larger search is worth more effort, so that its sketches are made once. */
function* keptChoice(view: SideView, term: TermOf<'dense'>, demand: Demand): Steps<Choice> {
  const [mine, theirs] = [term.bound.mine.coordinates.buffer, term.bound.theirs.coordinates.buffer];
  const made = choicesMade.get(theirs)?.get(mine);
  if (made && demand.ownerCount <= 4 * made.ownerCount) return made.choice;
  const choice = yield* chooseBasis(view, term, demand);
  const byOwners = choicesMade.get(theirs) ?? new WeakMap();
  choicesMade.set(theirs, byOwners.set(mine, { choice, ownerCount: Math.max(FEW_TO_CHOOSE_FOR, demand.ownerCount) }));
  return choice;
}

/** For each vector term that has no sketches yet. */
export function* chooseBases(view: SideView, demand: Demand): Steps<VectorChoice[]> {
  const choices: VectorChoice[] = [];
  for (const term of termsOf(view).filter((some): some is TermOf<'dense'> => some.bound.kind === 'dense')) {
    const { mine, theirs }: Record<'mine' | 'theirs', SketchedPoints> = term.bound;
    if (!theirs.sketched) choices.push({ ...(yield* keptChoice(view, term, demand)), mine, theirs });
  }
  return choices;
}

/** The same view, in which the chosen terms have sketches. */
export function* withSketches(view: SideView, choices: readonly VectorChoice[]): Steps<SideView> {
  if (choices.length === 0) return view;
  const made: Record<'mine' | 'theirs', SketchedPoints>[] = [];
  for (const { mine, theirs, basis } of choices) {
    const partners = { ...theirs, sketched: yield* sketchesOf(theirs, basis) };
    const owners = isSame(mine, theirs) ? partners : { ...mine, sketched: yield* sketchesOf(mine, basis) };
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

/** Both steps. With no demand, it spends nothing on choosing. */
export function* sketchedView(view: SideView, demand = NO_DEMAND): Steps<SideView> {
  return yield* withSketches(view, yield* chooseBases(view, demand));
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
