// `any` and `none`. The inputs of the n-th inner rule are named `n.value`, `n.wanted` and so on.
import { isMissing, type Reading, type Values } from '../comparators/encoded.js';
import { cellText } from '../core/cell.js';
import { meansNone } from '../values/any-wish.js';
import { anyOf, type Mask, negated } from './mask.js';
import { type Inputs, isDirected, type PlainRuleKind, type RuleKind, wishesIn } from './rule-kind.js';
import type { CombinedRule, PlainRule } from './rule.js';

type Encoded = Inputs<Values>;
type Combined = RuleKind<CombinedRule, { parts: { rule: PlainRule['rule']; fitted: object }[] }, Encoded>;
export type PlainRuleKinds = Record<PlainRule['rule'], PlainRuleKind<PlainRule, object, Encoded>>;

function partOf<T>(inputs: Inputs<T>, index: number): Inputs<T> {
  const prefix = `${index}.`;
  return Object.fromEntries(
    Object.entries(inputs).flatMap(([name, input]) =>
      name.startsWith(prefix) ? [[name.slice(prefix.length), input]] : [],
    ),
  );
}

function combined(kinds: PlainRuleKinds): Omit<Combined, 'accepts' | 'masks'> {
  return {
    columns: ({ rules }, side) =>
      Object.fromEntries(
        rules.flatMap((rule, index) =>
          Object.entries(kinds[rule.rule].columns(rule, side)).map(([input, names]) => [`${index}.${input}`, names]),
        ),
      ),
    isDirected: ({ rules }, bipartite) => rules.some((rule) => isDirected(kinds[rule.rule], rule, bipartite)),
    label: ({ rule, rules }) => `${rule} of (${rules.map((each) => kinds[each.rule].label(each)).join('; ')})`,

    fit: ({ rules }, samples, partnerSamples) => ({
      parts: rules.map((rule, index) => {
        const own = partOf(samples, index);
        return {
          rule: rule.rule,
          fitted: kinds[rule.rule].fit(rule, own, partnerSamples === samples ? own : partOf(partnerSamples, index)),
        };
      }),
    }),

    reading({ parts }, input) {
      const [index, name] = input.split('.');
      const { rule, fitted } = parts[Number(index)];
      return kinds[rule].reading(fitted, name);
    },
  };
}

export function anyRule(kinds: PlainRuleKinds): Combined {
  return {
    ...combined(kinds),
    accepts({ rules }, wishers, others) {
      const tests = rules.map((rule, index) =>
        kinds[rule.rule].accepts(rule, partOf(wishers, index), partOf(others, index)),
      );
      return (wisher, other) => tests.some((accepts) => accepts(wisher, other));
    },
    masks: ({ rules }, owners, partners, wisher) =>
      anyOf(
        rules.map((rule, index) =>
          kinds[rule.rule].masks(rule, partOf(owners, index), partOf(partners, index), wisher),
        ),
      ),
  };
}

/** Someone whose deal-breakers are "None" has nothing against someone whose habits are "None". */
function withNoneAsBlank(reading: Reading): Reading {
  if (reading.shape !== 'set') return reading;
  return {
    ...reading,
    read: (cells) => (meansNone(cellText(cells[0])) ? null : reading.read(cells)),
    adapt(cells) {
      const adapted = reading.adapt?.(cells);
      return adapted && withNoneAsBlank(adapted);
    },
  };
}

/** A wish that a node does not state counts as not met. One that cannot be read still accepts nobody. */
export function noneRule(kinds: PlainRuleKinds): Combined {
  const isUnstatedIn = (wishers: Encoded): ((row: number) => boolean) => {
    const wishes = wishesIn(wishers);
    return (row) => wishes.length > 0 && wishes.every((wish) => isMissing(wish, row));
  };
  const shared = combined(kinds);
  return {
    ...shared,
    reading(fitted, input) {
      const [reading, [index, name]] = [shared.reading(fitted, input), input.split('.')];
      return name === 'wanted' || fitted.parts[Number(index)].rule === 'shares' ? withNoneAsBlank(reading) : reading;
    },
    accepts({ rules }, allWishers, others) {
      const tests = rules.map((rule, index) => {
        const [kind, wishers] = [kinds[rule.rule], partOf(allWishers, index)];
        const [isMet, isUnstated] = [kind.accepts(rule, wishers, partOf(others, index)), isUnstatedIn(wishers)];
        return (wisher: number, other: number) =>
          isUnstated(wisher) || !(isMet(wisher, other) || kind.isUnreadable?.(wishers, wisher));
      });
      return (wisher, other) => tests.every((isUnmet) => isUnmet(wisher, other));
    },
    masks: ({ rules }, allOwners, allPartners, wisher) =>
      rules.flatMap((rule, index) => {
        const [kind, owners, partners] = [kinds[rule.rule], partOf(allOwners, index), partOf(allPartners, index)];
        const met = kind.innerMasks?.(rule, owners, partners, wisher) ?? kind.masks(rule, owners, partners, wisher);
        if (wishesIn(owners).length === 0) return negated(met);
        const unstated: Mask = {
          kind: 'node',
          of: wisher,
          passes: isUnstatedIn(wisher === 'owner' ? owners : partners),
        };
        return anyOf([[unstated], negated(met)]);
      }),
  };
}
