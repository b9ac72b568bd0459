import type { Field } from '../comparators/field.js';
import type { OnNote } from '../core/notes.js';
import { plainRules } from '../rules/rule.js';
import { editableModel, type FittedModel } from './fit.js';

type RuleFit = { unknown?: number; parts?: { fitted: RuleFit }[] };

/** Tells of each number that a fit took for a blank, unasked. */
export function noteStandIns(fields: Field[], fitted: FittedModel, onNote: OnNote): void {
  const told = new Set<string>();
  function tell(column: string | string[], standIn: number | null | undefined, holder: 'field' | 'rule'): void {
    if (standIn === undefined) return;
    const message = `Column "${String(column)}": ${standIn} lies apart from its other values, so it counts as blank. If it is a value, give the ${holder} "unknown": null.`;
    if (!told.has(message)) onNote({ level: 'info', code: 'counted-as-blank', message });
    told.add(message);
  }

  editableModel({ fields }, fitted).fields?.forEach((field, index) => {
    if (field.compare === 'number' && !('unknown' in fields[index])) tell(field.column, field.unknown, 'field');
  });
  for (const { rule, fitted: sides } of fitted.rules) {
    for (const fit of Object.values<RuleFit>(sides)) {
      plainRules([rule]).forEach((plain, index) => {
        if (plain.rule !== 'between' || 'unknown' in plain) return;
        tell(plain.column, (fit.parts?.[index].fitted ?? fit).unknown, 'rule');
      });
    }
  }
}
