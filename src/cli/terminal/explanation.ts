import type { FieldShare, Match, PairExplanation } from '../../library/api/lists.js';
import { terminalText } from '../../core/terminal-text.js';
import { shortened, tableLines } from './table.js';
import { score } from './words.js';

/** What the field's name and its three numbers take of a line. */
const FIXED_WIDTH = 52;

export function matchLines(
  ownerId: string,
  { referenceId, score: value, rank, fields = [], values = {} }: Match,
): string[] {
  const shown = Object.entries(values).map(([column, text]) => `  ${column}: ${text}`);
  return [
    terminalText(`${rank}. ${referenceId}  score ${score(value)}${shown.join('')}`),
    ...fieldLines(ownerId, referenceId, fields),
  ];
}

export function pairLines({
  referenceId,
  matchedReferenceId,
  score: value,
  reason,
  fields,
}: PairExplanation): string[] {
  const heading = `${referenceId} and ${matchedReferenceId}  score ${score(value)}`;
  return [terminalText(reason), '', terminalText(heading), ...fieldLines(referenceId, matchedReferenceId, fields)];
}

function fieldLines(ownerId: string, partnerId: string, fields: readonly FieldShare[]): string[] {
  if (fields.length === 0) return [];
  const width = Math.max(16, Math.floor(((process.stdout.columns || 140) - FIXED_WIDTH) / 2));
  const shown = (values: FieldShare['values']): string =>
    shortened(Object.values(values).join(' / ') || '(blank)', width);
  const rows = fields.map(({ label, values, partnerValues, similarity, weight, share }) => [
    shortened(label, 24),
    shown(values),
    shown(partnerValues),
    score(similarity),
    String(weight),
    score(share),
  ]);
  // The space keeps an id that starts with ">" from aligning its column.
  const ids = [ownerId, partnerId].map((id) => shortened(id.replace(/^>/, ' >'), width));
  return tableLines(['field', ...ids, '>similarity', '>weight', '>share'], rows).map((line) => `   ${line}`);
}
