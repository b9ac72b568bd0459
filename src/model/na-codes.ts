import { columnKey, resolveColumn } from '../core/column-name.js';
import type { GroupNodes } from '../core/node-table.js';
import { RULES } from '../rules/registry.js';
import { plainRules } from '../rules/rule.js';
import { ambiguousNa, holdsNa, meaningOfNa, type NaMeaning } from '../values/na-code.js';
import type { FittedModel } from './fitted-model.js';
import type { Model } from './model.js';

type NaCodes = NonNullable<FittedModel['naCodes']>;

/** The columns that each field of labels, and each rule, compares with each other. */
function labelColumns({ fields = [], rules = [] }: Model): string[][] {
  const ofLabels = fields.filter(({ compare }) => compare === 'category' || compare === 'list');
  return [
    ...ofLabels.map(({ column, against }) => [column, against ?? column].flat()),
    ...plainRules(rules).map((rule) => Object.values(RULES[rule.rule].columns(rule)).flat()),
  ];
}

function judge(names: readonly string[], nodes: GroupNodes): { meaning: NaMeaning; isMet: boolean } {
  const tables = [nodes.left, nodes.right];
  const columns = tables.flatMap((table) =>
    [...new Set(names)].flatMap((name) => table.columns.get(resolveColumn(name, table.columns.keys()) ?? name) ?? []),
  );
  return { meaning: meaningOfNa(columns, tables), isMet: columns.some(holdsNa) };
}

/** Unless it `refuses` one, an ambiguous `NA` counts as blank. */
export function fitNaCodes(model: Model, nodes: GroupNodes, refuses: boolean): NaCodes {
  const keys: Record<NaMeaning, Set<string>> = { value: new Set(), ambiguous: new Set(), blank: new Set() };
  for (const names of labelColumns(model)) {
    const { meaning, isMet } = judge(names, nodes);
    if (meaning === 'ambiguous' && isMet && refuses) throw ambiguousNa(names[0]);
    for (const name of names) keys[meaning].add(columnKey(name));
  }
  return { value: [...keys.value], ambiguous: [...keys.ambiguous] };
}

/** Whether new nodes show `NA` to be a code where the fit takes it for a blank. Throws where theirs is ambiguous. */
export function showNaCode(frozen: NaCodes, compared: readonly string[], nodes: GroupNodes): boolean {
  const keys = compared.map(columnKey);
  if (keys.some((key) => frozen.value.includes(key))) return false;
  const { meaning, isMet } = judge(compared, nodes);
  if (!keys.some((key) => frozen.ambiguous.includes(key))) return meaning === 'value';
  if (isMet && meaning !== 'value') throw ambiguousNa(compared[0]);
  return isMet;
}
