import { type Cell, cellText } from '../../core/cell.js';
import { isSameColumn } from '../../core/column-name.js';
import { plainRules } from '../../rules/rule.js';
import { normaliseCategory } from '../../values/category.js';
import { tallyOf } from '../../values/tally.js';
import { isIdName, isUnnamed } from '../column-name.js';
import { wishColumns } from '../model-columns.js';
import type { Model } from '../model.js';
import { isRowNumbering } from '../row-numbers.js';
import { ColumnProfile } from './column-profile.js';
import { type Form, noAnswerIn } from './no-answer.js';
import { recognise } from './recognise.js';
import { isSensitive } from './sensitive.js';
import { questionOf, type SharedColumn, type SideColumn } from './shared-columns.js';
import type { Cause, Verdict } from './verdict.js';

export interface JudgedColumn {
  shared: SharedColumn;
  profile: ColumnProfile;
  verdict: Verdict;
}

export interface Setting {
  model: Model;
  isBlank: (cell: Cell) => boolean;
  form: Form;
}

export function profileOf(shared: SharedColumn): ColumnProfile {
  const { name } = shared[0];
  return new ColumnProfile(
    questionOf(name) || name,
    shared.map(({ tally }) => tally),
  );
}

/** Whether a column is worth scoring, and as what. */
export function judgeColumn(shared: SharedColumn, setting: Setting): JudgedColumn {
  const profile = profileOf(shared);
  return { shared, profile, verdict: screen(shared, profile, setting) ?? judgeAnswers(shared, profile, setting) };
}

/** Leaves out what must not be scored, however alike its values are. */
function screen(shared: SharedColumn, profile: ColumnProfile, setting: Setting): Verdict | undefined {
  const leftOut = (reason: string, cause: Cause = 'no-answer'): Verdict => ({ reason, cause });
  const sides = shared.filter(({ rows }) => rows.length > 0);
  if (isUnnamed(shared[0].name) && !setting.form.isHeaderless) return leftOut('no header');
  const ruledOut = ruledOutByName(shared[0].name, setting.model);
  if (ruledOut) return leftOut(ruledOut);
  if (profile.filledRows === 0) return leftOut(`empty${blanksMet(sides, setting)}`);
  if (sides.every(({ name, column, rows }) => isRowNumbering(name, column, rows, setting.form)))
    return leftOut('row numbers');
  const tool = setting.form.toolsColumns.get(shared[0].name);
  if (tool) return leftOut(`added by ${tool}`);
  const noAnswer = noAnswerIn(profile, setting.form);
  if (noAnswer) return leftOut(noAnswer);
  return profile.distinct > 1 && isSensitive(profile) ? leftOut('sensitive', 'sensitive') : undefined;
}

function judgeAnswers(shared: SharedColumn, profile: ColumnProfile, setting: Setting): Verdict {
  if (profile.distinct === 1) {
    return { reason: `constant: only one value${blanksMet(shared, setting)}`, cause: 'constant' };
  }
  const verdict = recognise(profile);
  const [left, right] = shared.filter(({ rows }) => rows.length > 0);
  if (verdict.compare === 'category' && right && !shareAValue(left, right)) {
    return { reason: 'the two sides share no value', cause: 'sides-differ' };
  }
  return verdict;
}

function ruledOutByName(name: string, { partition, rules = [] }: Model): string | undefined {
  const isThis = (other: string): boolean => isSameColumn(other, name);
  if (/^temp_/i.test(name)) return 'its name starts with temp_';
  if (isIdName(name)) return 'ids';
  if (partition && isThis(partition.column)) return 'it splits the sides';
  for (const rule of plainRules(rules)) {
    if (wishColumns(rule).some(isThis)) return `a wish, under the rule "${rule.rule}"`;
    // Likeness in a column is beside the point where a rule says which values go together.
    const isSettled = rule.rule === 'same' || rule.rule === 'different' || rule.rule === 'among';
    const compared =
      isSettled && rules.includes(rule) ? [rule.column, ('against' in rule && rule.against) || []].flat() : [];
    if (compared.some(isThis)) return `settled by the rule "${rule.rule}"`;
  }
  return undefined;
}

/** A column that is left out gets no report of its cells, yet its `NA` may be Namibia. */
function blanksMet(sides: SideColumn[], { isBlank }: Setting): string {
  const blanks = sides.flatMap(({ column, rows }) => tallyOf(column, rows, (cell) => !isBlank(cell)));
  const spellings = new Set(blanks.map(([cell]) => cellText(cell).trim()).filter(Boolean));
  return spellings.size === 0 ? '' : `, with "${[...spellings].sort().join('" and "')}" taken as blank`;
}

function shareAValue(left: SideColumn, right: SideColumn): boolean {
  const values = new Set(left.tally.map(([cell]) => normaliseCategory(cellText(cell))));
  return right.tally.some(([cell]) => values.has(normaliseCategory(cellText(cell))));
}
