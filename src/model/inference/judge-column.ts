import { isSameColumn } from '../../core/column-name.js';
import { type Cell, cellText } from '../../core/cell.js';
import { normaliseCategory } from '../../values/category.js';
import { type Tally, tallyOf } from '../../values/tally.js';
import { isIdName, isUnnamed } from '../column-name.js';
import { wishColumns } from '../model-columns.js';
import type { Model } from '../model.js';
import { isRowNumbering } from '../row-numbers.js';
import { ColumnProfile } from './column-profile.js';
import { identifyingContent, type Subject } from './identifying.js';
import { recognise, type Verdict } from './recognise.js';
import type { SharedColumn, SideColumn } from './shared-columns.js';

export interface JudgedColumn {
  shared: SharedColumn;
  profile: ColumnProfile;
  verdict: Verdict;
}

export interface Setting {
  model: Model;
  isBlank: (cell: Cell) => boolean;
  subject: Subject;
}

/** Whether a column is worth scoring, and as what. */
export function judgeColumn(shared: SharedColumn, setting: Setting): JudgedColumn {
  const sides = shared.filter(({ rows }) => rows.length > 0);
  const tallies = sides.map(({ column, rows }) => tallyOf(column, rows, setting.isBlank));
  const profile = new ColumnProfile(shared[0].name, tallies);
  const leftOut = (reason: string): JudgedColumn => ({ shared, profile, verdict: { reason } });

  const ruledOut = ruledOutByName(shared[0].name, setting.model);
  if (ruledOut) return leftOut(ruledOut);
  if (profile.filledRows === 0) return leftOut(`empty${blanksMet(sides, setting)}`);
  const emptySide = sides.find((_, index) => tallies[index].length === 0);
  if (emptySide) return leftOut(`empty on the ${emptySide.side} side`);
  if (sides.every(({ name, column, rows }) => isRowNumbering(name, column, rows))) return leftOut('row numbers');
  const identifying = identifyingContent(profile, setting.subject);
  if (identifying) return leftOut(identifying);
  if (profile.distinct === 1) return leftOut(`constant: only one value${blanksMet(sides, setting)}`);

  const verdict = recognise(profile);
  if (verdict.compare === 'category' && tallies.length === 2 && !shareAValue(tallies[0], tallies[1])) {
    return leftOut('the two sides share no value');
  }
  return { shared, profile, verdict };
}

function ruledOutByName(name: string, { partition, rules = [] }: Model): string | undefined {
  const isThis = (other: string): boolean => isSameColumn(other, name);
  if (isUnnamed(name)) return 'no header';
  if (/^temp_/i.test(name)) return 'its name starts with temp_';
  if (isIdName(name)) return 'ids';
  if (partition && isThis(partition.column)) return 'it splits the sides';
  for (const rule of rules) {
    if (wishColumns(rule).some(isThis)) return `a wish, under the rule "${rule.rule}"`;
    // Likeness in a column is beside the point where a rule says which values go together.
    const isSettled = rule.rule === 'same' || rule.rule === 'different' || rule.rule === 'among';
    if (isSettled && isThis(rule.column)) return `settled by the rule "${rule.rule}"`;
  }
  return undefined;
}

/** A column that is left out gets no report of its cells, yet its `NA` may be Namibia. */
function blanksMet(sides: SideColumn[], { isBlank }: Setting): string {
  const blanks = sides.flatMap(({ column, rows }) => tallyOf(column, rows, (cell) => !isBlank(cell)));
  const spellings = new Set(blanks.map(([cell]) => cellText(cell).trim()).filter(Boolean));
  return spellings.size === 0 ? '' : `, with "${[...spellings].sort().join('" and "')}" taken as blank`;
}

function shareAValue(left: Tally, right: Tally): boolean {
  const values = new Set(left.map(([cell]) => normaliseCategory(cellText(cell))));
  return right.some(([cell]) => values.has(normaliseCategory(cellText(cell))));
}
