import { isSameColumn } from '../core/column-name.js';
import type { Side } from '../core/node-table.js';
import { wishColumns } from '../model/model-columns.js';
import { isWishReading } from '../model/unreadable.js';
import { plainRules, type Rule } from '../rules/rule.js';
import type { Snapshot } from '../snapshot/snapshot.js';

/** What follows a rule's name in an explanation, where one of these nodes has a wish under it that cannot be read. */
export function unreadableWishes(snapshot: Snapshot, rule: Rule, ...nodes: [side: Side, row: number][]): string {
  const columns = plainRules([rule]).flatMap(wishColumns);
  const causes = nodes.flatMap(([side, row]) =>
    snapshot.encoded.inputs
      .filter((input) => input.source.side === side && isWishReading(input.reading) && input.unreadableRows.has(row))
      .filter(({ names }) => columns.some((column) => isSameColumn(column, names[0])))
      .map(
        ({ names }) =>
          `${JSON.stringify(snapshot.nodes[side].ids[row])} accepts nobody, as its ${names[0]} cannot be read`,
      ),
  );
  return causes.length > 0 ? ` (${[...new Set(causes)].join('; ')})` : '';
}
