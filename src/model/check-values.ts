import type { GroupNodes } from '../core/node-table.js';
import { plainRules } from '../rules/rule.js';
import { AmbiguityError, SPELLING_CHOICES } from '../values/ambiguity.js';
import { withComputed } from './computed-columns.js';
import { fitRule } from './fit.js';
import type { FittedModel } from './fitted-model.js';
import { type Model, MODEL_DEFAULTS } from './model.js';
import { wishColumns } from './model-columns.js';
import { showNaCode } from './na-codes.js';
import { type ReadInput, readInputsOf } from './read-inputs.js';
import { isEmpty, sidesOf } from './side-samples.js';
import { refuseUnreadableWishes } from './unreadable.js';

/**
 * Checks nodes that are about to be written to a stored group, whose fit is `fitted` if it has one of this model.
 * Throws where a wish cannot be read, or a spelling is ambiguous or contradicts the fit. `needsRefit` says that the
 * nodes settle what the fit left open, and are read rightly only under a new one.
 */
export function checkIncoming(
  model: Model,
  fitted: FittedModel | undefined,
  nodes: GroupNodes,
): { needsRefit: boolean } {
  if (!fitted) {
    checkWishesAlone(model, nodes);
    return { needsRefit: false };
  }
  const sides = sidesOf(withComputed(nodes, fitted.computed, fitted.today ?? ''), fitted);
  const inputs: ReadInput[] = [];
  let needsRefit = false;
  for (const compared of readInputsOf(fitted)) {
    const filled = compared.filter(({ side, names }) => !isEmpty(sides[side].sample(names)));
    const names = compared.flatMap((input) => input.names);
    if (fitted.naCodes && showNaCode(fitted.naCodes, names, nodes)) needsRefit = true;
    if (filled.length > 0 && names.every((name) => fitted.unfitted?.includes(name))) {
      checkWishesAlone(
        { ...model, rules: plainRules(model.rules).filter((rule) => names.includes([rule.column].flat()[0])) },
        nodes,
      );
      needsRefit = true;
      continue;
    }
    for (const input of filled) {
      const {
        side,
        names: [name],
        reading,
      } = input;
      const adapted = reading.adapt?.({ name, tally: sides[side].sample([name]).tally() });
      needsRefit ||= adapted !== undefined;
      inputs.push({ ...input, reading: adapted ?? reading });
    }
  }
  refuseUnreadableWishes(inputs, sides);
  return { needsRefit };
}

/** With no fit to go by, a wish is refused only if no answer to an ambiguity would make it readable. */
function checkWishesAlone({ rules = [], missing = [...MODEL_DEFAULTS.missing] }: Model, nodes: GroupNodes): void {
  const sides = sidesOf(nodes, { bipartite: nodes.right.size > 0, missing });
  const wishes = plainRules(rules).filter((rule) => wishColumns(rule).length > 0);
  const fitted = wishes.flatMap((rule) => {
    try {
      return fitRule(rule, sides.left, sides.right);
    } catch (error) {
      if (!(error instanceof AmbiguityError)) throw error;
      return 'km' in rule
        ? []
        : fitRule({ ...rule, [error.key]: SPELLING_CHOICES[error.key][0] }, sides.left, sides.right);
    }
  });
  refuseUnreadableWishes(
    readInputsOf({ bipartite: sides.left !== sides.right, fields: [], rules: fitted }).flat(),
    sides,
  );
}
