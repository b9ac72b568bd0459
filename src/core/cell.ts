/** A JSON number, boolean, array or object, kept as its source text so that a number keeps its digits. */
export interface JsonLiteral {
  readonly json: string;
}

/** One value as the user typed it. An empty, null or absent value is `''`. */
export type Cell = string | JsonLiteral;

/** One row's cells by column name. A Map, since a column may be called `__proto__`. */
export type Cells = ReadonlyMap<string, Cell>;

export function cellText(cell: Cell): string {
  return typeof cell === 'string' ? cell : cell.json;
}
