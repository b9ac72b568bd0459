import type { Obstacle } from '../../assign/open-places.js';
import type { FittedModel } from '../../model/fitted-model.js';
import { ruleLabels } from '../../scoring/explain.js';
import type { OpenCause } from '../api/views.js';

export function reasonFor(obstacle: Obstacle, model: FittedModel, hasPartner: boolean): string {
  const partner = hasPartner ? 'other partner' : 'partner';
  if (obstacle.cause === 'rule') return `The rule ${obstacle.rule} leaves no ${partner}.`;
  return {
    full: `Every ${partner} that it could have is ${model.bipartite ? 'full' : 'taken'}.`,
    threshold: `No ${partner} that the rules allow scores above the threshold of ${model.threshold}.`,
    excluded: `Every ${partner} that the rules allow is excluded.`,
    'no-partners': `There is no ${partner} to be had.`,
  }[obstacle.cause];
}

/** Every sentence that `reasonFor` gives under a fit, with the facts behind it. Only the sentence is stored. */
export function causesByReason(model: FittedModel): Map<string, OpenCause> {
  const causes: [Obstacle, OpenCause][] = [
    ...(['full', 'threshold', 'excluded', 'no-partners'] as const).map((cause): [Obstacle, OpenCause] => [
      { cause },
      { cause },
    ]),
    ...ruleLabels(model).map((label, index): [Obstacle, OpenCause] => [
      { cause: 'rule', rule: label },
      { cause: 'rule', rule: model.rules[index].rule },
    ]),
  ];
  return new Map(
    causes.flatMap(([obstacle, cause]) =>
      [false, true].map((hasPartner) => [reasonFor(obstacle, model, hasPartner), cause]),
    ),
  );
}
