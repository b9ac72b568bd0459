import type { Sample } from '../comparators/comparator.js';
import type { Field } from '../comparators/field.js';
import { COMPARATORS } from '../comparators/registry.js';
import type { OnNote } from '../core/notes.js';
import { RULES } from '../rules/registry.js';
import type { Inputs } from '../rules/rule-kind.js';
import type { Rule } from '../rules/rule.js';
import type { GroupNodes, Side } from '../core/node-table.js';
import { type IsoDate, utcDateOf } from '../values/elapsed.js';
import { checkColumns } from './check-columns.js';
import { checkSides } from './check-sides.js';
import { fitComputed, type IdNames, withComputed } from './computed-columns.js';
import { columnsOfField } from './model-columns.js';
import { fitNaCodes } from './na-codes.js';
import { readInputsOf } from './read-inputs.js';
import { refuseUnreadableColumns, refuseUnreadableWishes } from './unreadable.js';
import { type FittedField, type FittedModel, type FittedRule, sameColumns } from './fitted-model.js';
import { isDaily, type Model, MODEL_DEFAULTS } from './model.js';
import { isEmpty, type SideSamples, sidesOf } from './side-samples.js';

export type { FittedModel };

export interface FitOptions {
  bipartite: boolean;
  /** Files are all there is; a stored group may get the column later. */
  lackingColumn: 'error' | 'warning';
  onNote?: OnNote;
  idNames?: IdNames;
  /** What derived columns count to, unless the model says. Default: the UTC date. */
  today?: IsoDate;
}

/** Settles from the data what a model leaves open. The result does not depend on the order of rows or columns. */
export function fitModel(model: Model & { fields: Field[] }, given: GroupNodes, options: FitOptions): FittedModel {
  const [computed, today] = [fitComputed(model, given, options.idNames), todayOf(model, options)];
  const nodes = withComputed(given, computed, today);
  const missing = model.missing ?? MODEL_DEFAULTS.missing;
  const isFinal = options.lackingColumn === 'error';
  const naCodes = model.missing ? undefined : fitNaCodes(model, nodes, isFinal);
  const sides = sidesOf(nodes, { bipartite: options.bipartite, missing, naCodes });
  const { left, right: partners } = sides;
  checkSides(model, options.bipartite);
  checkColumns(model, left, partners, options);
  const columnsOf = (side: Side): string[] => [...given[side].columns.keys()].sort();
  const fitted: FittedModel = {
    bipartite: options.bipartite,
    topK: model.topK ?? MODEL_DEFAULTS.topK,
    threshold: model.threshold ?? MODEL_DEFAULTS.threshold,
    search: model.search ?? MODEL_DEFAULTS.search,
    recall: model.recall ?? MODEL_DEFAULTS.recall,
    missing,
    naCodes,
    fields: model.fields.map((field) => fitField(field, left, partners)),
    rules: (model.rules ?? []).map((rule) => fitRule(rule, left, partners)),
    nodeCount: nodes.left.liveCount + (options.bipartite ? nodes.right.liveCount : 0),
    columns: { left: columnsOf('left'), right: options.bipartite ? columnsOf('right') : [] },
    computed,
    today: model.derive && today,
    isDaily: isDaily(model) || undefined,
  };

  const inputs = readInputsOf(fitted);
  // What SQL wrote cannot be refused: such a wish accepts nobody.
  if (isFinal) refuseUnreadableWishes(inputs.flat(), sides);
  refuseUnreadableColumns(inputs.flat(), sides);
  const empty = inputs.filter((some) => some.every(({ side, names }) => isEmpty(sides[side].sample(names))));
  return { ...fitted, unfitted: [...new Set(empty.flat().flatMap(({ names }) => names))] };
}

export function todayOf({ today }: Model, options: Pick<FitOptions, 'today'>): IsoDate {
  return today ?? options.today ?? utcDateOf(new Date());
}

export function fitField(field: Field, left: SideSamples, partners: SideSamples): FittedField {
  const [column, against] = columnsOfField(field);
  const first = left.sample(column);
  const second = left === partners && sameColumns(column, against) ? first : partners.sample(against);
  const fitted = COMPARATORS[field.compare].fit(field, [first, second]);
  return { compare: field.compare, weight: field.weight ?? 1, column, against, ifBlank: ifBlankOf(field), fitted };
}

function ifBlankOf({ ifBlank = 0 }: Field): FittedField['ifBlank'] {
  const { column = 0, against = 0 } = typeof ifBlank === 'number' ? { column: ifBlank, against: ifBlank } : ifBlank;
  return column > 0 || against > 0 ? [column, against] : undefined;
}

export function fitRule(rule: Rule, left: SideSamples, partners: SideSamples): FittedRule {
  const kind = RULES[rule.rule];
  const samplesOf = (side: SideSamples): Inputs<Sample> =>
    Object.fromEntries(
      Object.entries(kind.columns(rule, left === partners ? undefined : side.side)).map(([input, names]) => [
        input,
        side.sample(names),
      ]),
    ) as Inputs<Sample>;
  const ofLeft = samplesOf(left);
  const ofPartners = left === partners ? ofLeft : samplesOf(partners);
  const fitted = kind.fit(rule, ofLeft, ofPartners);
  return { rule, fitted: { left: fitted, right: left === partners ? fitted : kind.fit(rule, ofPartners, ofLeft) } };
}

/** The model with its fitted scales and spellings written in. On the same data it scores as the fitted one does. */
export function editableModel(model: Model & { fields: Field[] }, fitted: FittedModel): Model {
  return {
    ...model,
    ...(fitted.addresses && { people: true }),
    fields: model.fields.map((field, index) => {
      const settled = Object.entries(COMPARATORS[field.compare].settled(fitted.fields[index].fitted));
      return { ...field, ...Object.fromEntries(settled.filter(([, value]) => value !== undefined)) };
    }),
    topK: fitted.topK,
    threshold: fitted.threshold,
  };
}
