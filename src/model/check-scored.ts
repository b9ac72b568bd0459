// Scores that could only come out all alike mean nothing, so they are refused, or told of.
import { COMPARATORS } from '../comparators/registry.js';
import type { Item } from '../comparators/encoded.js';
import type { Sample } from '../comparators/comparator.js';
import { InputError } from '../core/errors.js';
import type { GroupNodes } from '../core/node-table.js';
import type { Note } from '../core/notes.js';
import type { FittedField, FittedModel } from './fitted-model.js';
import type { Inference } from './infer.js';
import type { Model } from './model.js';
import { isEmpty, sidesOf } from './side-samples.js';

const MOST_TOLD = 12;

/** Where no field was inferred: a warning if it is right that every pair scores 1, and otherwise an error. */
export function checkFlat(
  { reasons, isConstant }: Inference,
  model: Model,
  nodes: GroupNodes,
  bipartite: boolean,
): Note {
  // A group that is still filling up is fitted again as it grows.
  const hasPairs = bipartite ? nodes.left.liveCount > 0 && nodes.right.liveCount > 0 : nodes.left.liveCount > 1;
  if (!hasPairs || isConstant || model.rules?.length) {
    return {
      level: 'warning',
      code: 'nothing-scored',
      message: 'No column is worth scoring, so the group is flat: every eligible pair scores 1.',
    };
  }
  const causes = reasons.map(({ column, side, reason }) => `\n  "${column}"${side ? ` (${side})` : ''}: ${reason}`);
  const more = causes.length > MOST_TOLD ? `\n  and ${causes.length - MOST_TOLD} more` : '';
  throw new InputError({
    code: 'nothing-to-score',
    problem: `There is nothing to score: ${causes.length > 0 ? 'every column was left out.' : 'the nodes have only ids.'}${causes.slice(0, MOST_TOLD).join('')}${more}`,
    fix: 'Add a column of answers, or name the columns to compare under "fields" in a model. With "fields": [], every pair scores 1.',
  });
}

/** A warning for each field that no pair can score on: one side leaves it empty, or the sides share no value. */
export function notesOnIdleFields(fitted: FittedModel, nodes: GroupNodes): Note[] {
  const { left, right: partners } = sidesOf(nodes, fitted);
  return fitted.fields.flatMap((field): Note[] => {
    // A boost compares nothing, and a field with `ifBlank` scores without values.
    if (field.ifBlank || field.column.length === 0 || field.against.length === 0) return [];
    // A column that is not there at all is told of elsewhere.
    if (field.column.some((name) => left.lacks(name)) || field.against.some((name) => partners.lacks(name))) return [];
    const fault = faultOf(field, [left.sample(field.column), partners.sample(field.against)], fitted.bipartite);
    return fault ? [{ level: 'warning', code: 'sides-differ', message: `${fault}, so no pair scores on it.` }] : [];
  });
}

function faultOf(field: FittedField, samples: [Sample, Sample], bipartite: boolean): string | undefined {
  if (samples.some(({ size }) => size === 0)) return undefined;
  const [column, against] = samples.map(({ names }) => `"${names.join('", "')}"`);
  const empty = samples.find(isEmpty);
  if (empty)
    return `Column ${empty === samples[0] ? column : against} is empty${bipartite ? ` on the ${empty.side} side` : ''}`;
  if ((!bipartite && column === against) || shareAValue(field, samples)) return undefined;
  return `The two sides share no value in ${column}${column === against ? '' : ` and ${against}`}`;
}

/** Reads both sides in step, as the field itself does, so that it nearly always ends within a few nodes. */
function shareAValue({ compare, fitted }: FittedField, samples: [Sample, Sample]): boolean {
  const readings = ([0, 1] as const).map((operand) => COMPARATORS[compare].reading(fitted, operand));
  const seen = [new Set<Item>(), new Set<Item>()];
  for (let node = 0; node < Math.max(samples[0].size, samples[1].size); node++) {
    for (const [operand, reading] of readings.entries()) {
      if (reading.shape === 'point') return true;
      const cells = node < samples[operand].size ? samples[operand].cells(node) : [];
      const value = cells.some((cell) => cell !== '') ? reading.read(cells) : undefined;
      for (const item of typeof value === 'string' ? [value] : (value?.items ?? [])) {
        if (seen[1 - operand].has(item)) return true;
        seen[operand].add(item);
      }
    }
  }
  return false;
}
