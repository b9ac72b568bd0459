import { cellText } from '../../../core/cell.js';
import { isSameColumn, resolveColumn } from '../../../core/column-name.js';
import type { Side } from '../../../core/node-table.js';
import { loadNodes } from '../../../loading/load-nodes.js';
import type { Session } from '../../../store/connection/database.js';
import type { GroupRow } from '../../../store/groups.js';
import { namedPages } from '../../../store/node-pages.js';
import type { Match } from '../../api/lists.js';

/** Adds the values, as they stand, of these nodes of a side. It reads no others, so a column that they lack is blank. */
export async function withValues(
  session: Session,
  group: GroupRow,
  side: Side,
  matches: Match[],
  wanted: readonly string[],
): Promise<Match[]> {
  if (wanted.length === 0 || matches.length === 0) return matches;
  const named = matches.map(({ referenceId: id }) => ({ side, id }));
  const isRead = (column: string): boolean => wanted.some((name) => isSameColumn(name, column));
  const table = (await loadNodes(namedPages(session, group.id, named), { bipartite: true, isRead })).nodes[side];
  const idColumn = group.idColumns[side];
  const columns = wanted.map((name) => {
    const found = resolveColumn(name, [...table.columns.keys(), idColumn ?? []].flat());
    const column = table.columns.get(found ?? '');
    return {
      name,
      textOf: (id: string) => (found === undefined ? '' : column ? cellText(column.get(table.rowOf(id)!)) : id),
    };
  });
  return matches.map((match) => ({
    ...match,
    values: Object.fromEntries(columns.map(({ name, textOf }) => [name, textOf(match.referenceId)])),
  }));
}
