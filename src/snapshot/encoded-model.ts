import type { Operands } from '../comparators/comparator.js';
import type { Values } from '../comparators/encoded.js';
import { COMPARATORS } from '../comparators/registry.js';
import {
  blankTestsOf,
  type FittedField,
  type FittedModel,
  type FittedRule,
  sameColumns,
} from '../model/fitted-model.js';
import { RULES } from '../rules/registry.js';
import { type Inputs, isDirected } from '../rules/rule-kind.js';
import type { GroupNodes, Side } from '../core/node-table.js';
import { ComputedCells } from './computed-cells.js';
import { EncodedInput, type SideSource } from './encoded-input.js';
import type { MemoryBudget } from './memory-budget.js';
import type { ViewedCheck, ViewedField } from './side-view.js';
import { Vocabulary } from './vocabulary.js';

type RuleInputs = [name: string, input: EncodedInput][];

/** The encoded inputs of every field and rule. */
export class EncodedModel {
  readonly inputs: EncodedInput[] = [];
  /** For each field, its `column` and its `against`: one input where they are the same. */
  readonly fields: [EncodedInput, EncodedInput][];
  readonly computed: Partial<Record<Side, ComputedCells>> = {};
  readonly rules: Record<Side, RuleInputs>[];
  private readonly vocabularies: Vocabulary[] = [];

  /** With a `host`, values get its codes, and the partners in every view are its nodes. */
  constructor(
    private readonly model: FittedModel,
    nodes: GroupNodes,
    memory: MemoryBudget,
    private readonly host?: EncodedModel,
  ) {
    const blankTestOf = blankTestsOf(model);
    const sourceOf = (side: Side): SideSource => {
      const source = { side, table: nodes[side], fittedColumns: model.columns[side], blankTestOf, memory };
      const computed = (this.computed[side] = model.computed && new ComputedCells(source, model.computed[side]));
      return { ...source, computedColumn: (name) => computed?.columnOf(name) };
    };
    const left = sourceOf('left');
    const partners = model.bipartite ? sourceOf('right') : left;
    this.fields = model.fields.map((field) => this.encodeField(field, left, partners));
    this.rules = model.rules.map((rule) => this.encodeRule(rule, left, partners));
  }

  viewFields(side: Side): ViewedField[] {
    return this.model.fields.map((field, index) => {
      const [columnInput, againstInput] = this.fields[index];
      const [column, against] = this.valuesOfField(index);
      const [theirColumn, theirAgainst] = this.host?.valuesOfField(index) ?? [column, against];
      const forward: Operands = { mine: column, theirs: theirAgainst, mineIsColumn: true };
      const backward: Operands = { mine: against, theirs: theirColumn, mineIsColumn: false };
      if (this.model.bipartite) return { field, directions: [side === 'left' ? forward : backward] };
      const hasTwoWays =
        columnInput !== againstInput ||
        field.ifBlank?.[0] !== field.ifBlank?.[1] ||
        COMPARATORS[field.compare].isDirected?.(field.fitted);
      return { field, directions: hasTwoWays ? [forward, backward] : [forward] };
    });
  }

  viewChecks(side: Side, partnerSide: Side): ViewedCheck[] {
    const valuesOf = (inputs: RuleInputs): Inputs<Values> =>
      Object.fromEntries(inputs.map(([name, input]) => [name, input.values()])) as Inputs<Values>;
    return this.model.rules.flatMap(({ rule }, index): ViewedCheck[] => {
      const check = {
        rule,
        index,
        owners: valuesOf(this.rules[index][side]),
        partners: valuesOf((this.host ?? this).rules[index][partnerSide]),
      };
      const own: ViewedCheck = { ...check, wisher: 'owner' };
      return isDirected(RULES[rule.rule], rule, this.model.bipartite) && rule.mutual !== false
        ? [own, { ...check, wisher: 'partner' }]
        : [own];
    });
  }

  private valuesOfField(index: number): [Values, Values] {
    const [columnInput, againstInput] = this.fields[index];
    const column = columnInput.values();
    return [column, againstInput === columnInput ? column : againstInput.values()];
  }

  private addVocabulary(): Vocabulary {
    const vocabulary = new Vocabulary(this.host?.vocabularies[this.vocabularies.length]);
    this.vocabularies.push(vocabulary);
    return vocabulary;
  }

  private encodeField(field: FittedField, left: SideSource, partners: SideSource): [EncodedInput, EncodedInput] {
    const vocabulary = this.addVocabulary();
    const comparator = COMPARATORS[field.compare];
    const column = this.add(left, field.column, comparator.reading(field.fitted, 0), vocabulary);
    if (left === partners && sameColumns(field.column, field.against)) return [column, column];
    return [column, this.add(partners, field.against, comparator.reading(field.fitted, 1), vocabulary)];
  }

  private encodeRule({ rule, fitted }: FittedRule, left: SideSource, partners: SideSource): Record<Side, RuleInputs> {
    const vocabulary = this.addVocabulary();
    const kind = RULES[rule.rule];
    const inputsOf = (source: SideSource): RuleInputs =>
      Object.entries(kind.columns(rule, this.model.bipartite ? source.side : undefined)).map(([input, names]) => [
        input,
        this.add(source, names, kind.reading(fitted[source.side], input), vocabulary),
      ]);
    return { left: inputsOf(left), right: left === partners ? [] : inputsOf(partners) };
  }

  private add(...parts: ConstructorParameters<typeof EncodedInput>): EncodedInput {
    const input = new EncodedInput(...parts);
    this.inputs.push(input);
    return input;
  }
}
