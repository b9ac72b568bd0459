import { type Emptiness as Counts, explainPair } from '../../../scoring/explain.js';
import type { Snapshot } from '../../../snapshot/snapshot.js';
import { type Cells, cellText } from '../../../core/cell.js';
import type { Side } from '../../../core/node-table.js';
import { ALLOWANCE_COLUMN, ALLOWANCE_LABEL } from '../../../model/allowance-column.js';
import type { FieldShare, PairExplanation } from '../../api/lists.js';
import type { EmptinessInFull, PairInFull } from '../../api/views.js';

export type PairFacts = Pick<PairInFull, 'score' | 'fields' | 'brokenRules' | 'ruleFacts' | 'excluded'>;

export function factsOfPair(snapshot: Snapshot, side: Side, row: number, partnerRow: number): PairFacts {
  const { score, fields, brokenRules, ruleFacts, excluded } = explainPair(snapshot, side, row, partnerRow);
  const shares = fields.map((field): FieldShare => ({
    ...field,
    values: texts(field.values),
    partnerValues: texts(field.partnerValues),
  }));
  return { score, fields: shares, brokenRules, ruleFacts, excluded };
}

function texts(cells: Cells): Record<string, string> {
  return Object.fromEntries(
    Array.from(cells, ([column, cell]) => [column === ALLOWANCE_COLUMN ? ALLOWANCE_LABEL : column, cellText(cell)]),
  );
}

export function reasonFor(pair: Omit<PairExplanation, 'reason'>): string {
  const [owner, partner] = [JSON.stringify(pair.referenceId), JSON.stringify(pair.matchedReferenceId)];
  const who = { owner: `${owner} rejects ${partner}`, partner: `${partner} rejects ${owner}`, both: 'both ways' };
  const broken = pair.brokenRules.map(({ rule, by }) => `the rule ${rule} fails (${who[by]})`);
  return {
    listed: `${partner} is in the list of ${owner}, at rank ${pair.rank}.`,
    self: 'Not listed: a node is never its own partner.',
    excluded: 'Not listed: the pair is excluded.',
    rule: `Not listed: ${broken.join(', and ')}.`,
    threshold: `Not listed: the score, ${pair.score}, is not above the threshold, ${pair.threshold}.`,
    rank: `Not listed: ${partner} has rank ${pair.rank}, and lists are cut at ${pair.topK}.`,
    pending: `Not listed yet: ${partner} has rank ${pair.rank} on today's values, which the next cycle will take in.`,
    approximate: `Not listed: ${partner} has rank ${pair.rank}, but LSH, which is approximate, missed it.`,
  }[pair.verdict];
}

/** `parts` are the counts for one run of partners after another. */
export function emptinessOf(parts: Counts[], threshold: number): EmptinessInFull {
  const sum = (of: (part: Counts) => number): number => parts.reduce((total, part) => total + of(part), 0);
  const [partners, excluded, belowThreshold] = (['partners', 'excluded', 'belowThreshold'] as const).map((count) =>
    sum((part) => part[count]),
  );
  const barring = (parts[0]?.byRule ?? [])
    .map(({ rule, facts }, index) => ({ rule, facts, count: sum((part) => part.byRule[index].count) }))
    .filter(({ count }) => count > 0);
  const byRule = barring.map(({ rule, count }) => ({ rule, count }));
  const scores = parts.flatMap((part) => part.bestScore ?? []);
  const bestScore = scores.length > 0 ? Math.max(...scores) : null;
  const causes = [
    ...byRule.map(({ rule, count }) => [count, `the rule ${rule} bars ${count}`] as const),
    [excluded, `exclusions bar ${excluded}`] as const,
    [belowThreshold, `the threshold of ${threshold} leaves out ${belowThreshold}`] as const,
  ].flatMap(([count, cause]) => (count > 0 ? [cause] : []));

  let reason = `Of ${partners} possible ${partners === 1 ? 'partner' : 'partners'}, ${causes.join('; ') || 'none is barred'}.`;
  if (partners === 0) reason = 'There is no other node to match it with.';
  if (bestScore !== null) {
    reason += ` The best of those that are not barred scores ${bestScore}`;
    reason += bestScore > threshold ? ', and is listed once the lists are up to date.' : '.';
  }
  return {
    reason,
    partners,
    byRule,
    excluded,
    belowThreshold,
    bestScore,
    threshold,
    ruleFacts: barring.map(({ facts }) => facts),
  };
}
