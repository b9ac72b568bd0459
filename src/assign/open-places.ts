import { ruleLabels } from '../scoring/explain.js';
import type { SideView } from '../snapshot/side-view.js';
import type { PairFinder } from './pair-finder.js';

/** What keeps a node from one more partner. `rule` names the first rule that leaves it none. */
export type Obstacle = { cause: 'full' | 'threshold' | 'excluded' | 'no-partners' } | { cause: 'rule'; rule: string };

export interface OpenPlaces {
  node: number;
  /** One for each open place. */
  obstacles: Obstacle[];
}

const NOBODY_BARRED = { offsets: new Int32Array(0), partners: new Int32Array(0) };

/**
 * Explains each open place. The conditions are lifted one by one, from the last to the first, and a place is put down to
 * the one whose lifting first gives the node another partner for it.
 */
export async function explainOpenPlaces(
  finder: PairFinder,
  partnersOf: (node: number) => readonly number[],
  wanted: ReadonlyMap<number, number>,
): Promise<OpenPlaces[]> {
  const partners = finder.nodesOf(finder.search.snapshot.partnerSide('left'));
  const places = new Map(Array.from(wanted.keys(), (node) => [node, [] as Obstacle[]]));
  for (const [obstacle, adapt] of liftings(finder)) {
    const owners = Int32Array.from(wanted.keys()).filter((node) => places.get(node)!.length < wanted.get(node)!);
    const depth = owners.reduce((most, node) => Math.max(most, wanted.get(node)! + partnersOf(node).length), 1);
    await finder.lists({ owners, partners, depth, adapt }, (node, found) => {
      const others = found.filter((partner) => !partnersOf(node).includes(partner)).length;
      for (const obstacles = places.get(node)!; obstacles.length < Math.min(others, wanted.get(node)!);)
        obstacles.push(obstacle);
    });
  }
  return Array.from(places, ([node, known]) => ({
    node,
    obstacles: Array.from({ length: wanted.get(node)! }, (_, place) => known[place] ?? { cause: 'no-partners' }),
  }));
}

function liftings(finder: PairFinder): [Obstacle, (view: SideView) => SideView][] {
  const flat = (view: SideView): SideView => ({ ...view, fields: [], leastScore: 0 });
  const rules = ruleLabels(finder.search.snapshot.model);
  return [
    [{ cause: 'full' }, (view) => view],
    [{ cause: 'threshold' }, flat],
    [{ cause: 'excluded' }, (view) => ({ ...flat(view), barred: NOBODY_BARRED })],
    ...rules
      .map((rule, index): [Obstacle, (view: SideView) => SideView] => [
        { cause: 'rule', rule },
        (view) => ({
          ...flat(view),
          barred: NOBODY_BARRED,
          checks: view.checks.filter((check) => check.index < index),
        }),
      ])
      .reverse(),
  ];
}
