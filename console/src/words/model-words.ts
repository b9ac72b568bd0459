import type { Columns, Comparator, Field, Group, RuleKind, Side } from '../api/shapes.js';

export const COMPARATOR_WORDS: Record<Comparator, string> = {
  category: 'Same value',
  list: 'Shared items',
  number: 'Close numbers',
  date: 'Close dates',
  geo: 'Nearby places',
  vector: 'Similar vectors',
  text: 'Similar wording',
  boost: 'A bonus for a high or low number',
};

export const RULE_WORDS: Record<RuleKind, string> = {
  same: 'Must be the same',
  different: 'Must be different',
  shares: 'Must share an item',
  near: 'Must be nearby',
  among: 'Must be one they want',
  between: 'Must be within their range',
  covers: 'Must have all that they need',
  is: 'Must be a given answer',
  any: 'Must meet one of several conditions',
  none: 'Must meet none of several conditions',
};

export const columnsOf = (columns: Columns = []): string[] => [columns].flat();

export const quoted = (columns?: Columns): string => `“${columnsOf(columns).join(' + ') || '…'}”`;

export function fieldName({ column, against }: Field): string {
  return [column, against].flatMap((columns) => (columns ? [columnsOf(columns).join(' + ')] : [])).join(' ↔ ');
}

/** The server joins two compared columns by `~`. One that reads as "about 5" or "9 to 17" is part of a name. */
export function labelWords(label: string): string {
  return label.replace(/(?<=[^\s([])~(?![\s\d])/, ' ↔ ');
}

export function hasTwoSides(group: Group): boolean {
  return group.matchType === 'bipartite' || (group.matchType === null && group.nodes.right > 0);
}

export function partnerSide(group: Group, side: Side): Side {
  return hasTwoSides(group) && side === 'left' ? 'right' : 'left';
}

export function sideName(group: Group, side: Side): string {
  return (
    group.model.sideNames?.[side] ?? group.model.partition?.[side] ?? (side === 'left' ? 'Left side' : 'Right side')
  );
}

/** Only where there are two. */
export function sideNames(group: Group): Record<Side, string> | undefined {
  return hasTwoSides(group) ? { left: sideName(group, 'left'), right: sideName(group, 'right') } : undefined;
}

/** What a group's nodes are called. */
export function memberWords({ preset }: Partial<Pick<Group, 'preset'>>): [one: string, many: string] {
  return preset === 'linkage' ? ['row', 'rows'] : ['person', 'people'];
}
