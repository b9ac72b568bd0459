import { cellText } from '../core/cell.js';
import type { Side } from '../core/node-table.js';
import type { RuleCell } from '../rules/rule-facts.js';
import type { Inputs } from '../rules/rule-kind.js';
import type { Rule } from '../rules/rule.js';
import type { Snapshot } from '../snapshot/snapshot.js';

export function ruleCells(snapshot: Snapshot, rule: Rule, side: Side, row: number): Inputs<RuleCell> {
  const index = snapshot.model.rules.findIndex((fitted) => fitted.rule === rule);
  return Object.fromEntries(
    snapshot.encoded.rules[index][side].map(([name, input]): [string, RuleCell] => {
      const cells = input.cellsAt(row);
      const isBlank = cells.every((cell, at) => input.blankTests[at](cell));
      const state = isBlank ? 'blank' : input.unreadableRows.has(row) ? 'unreadable' : 'read';
      return [name, { texts: cells.map((cell) => cellText(cell).trim()), state }];
    }),
  );
}
