import { nearestName } from './nearest-name.js';

const MOST_LISTED = 20;

/** The column that a model's name stands for. An exact name wins; failing that, letter case is ignored. */
export function findColumn(columns: ReadonlyMap<string, unknown>, name: string): string | undefined {
  if (columns.has(name)) return name;
  const folded = name.toLowerCase();
  return [...columns.keys()].sort().find((column) => column.toLowerCase() === folded);
}

/** What to tell a user who named a column that is not there. */
export function suggestColumn(columns: ReadonlyMap<string, unknown>, name: string): string {
  const nearest = nearestName(name, columns.keys());
  if (nearest !== undefined) return `Did you mean "${nearest}"?`;
  const listed = [...columns.keys()].slice(0, MOST_LISTED).map((column) => `"${column}"`);
  return `Name one of its columns: ${listed.join(', ')}${columns.size > MOST_LISTED ? ' and more' : ''}.`;
}
