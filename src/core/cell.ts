/** A JSON number, boolean, array or object, kept as its source text so that a number keeps its digits. */
export interface JsonLiteral {
  readonly json: string;
  /** Set for a long array of finite numbers that did not come as text. `json` is then spelled each time that it is read. */
  readonly numbers?: Floats;
}

export type Floats = Float32Array | Float64Array;

/** One value as the user typed it. An empty, null or absent value is `''`. */
export type Cell = string | JsonLiteral;

/** One row's cells by column name. A Map, since a column may be called `__proto__`. */
export type Cells = ReadonlyMap<string, Cell>;

export function cellNumbers(cell: Cell): Floats | undefined {
  return typeof cell === 'string' ? undefined : cell.numbers;
}

/** About the most characters that a number takes in a list. */
const NUMBER_LENGTH = 24;

/** The length of a cell's text; or, to save spelling its numbers, about the most that it can be. */
export function cellLength(cell: Cell): number {
  return typeof cell === 'string' ? cell.length : cell.numbers ? NUMBER_LENGTH * cell.numbers.length : cell.json.length;
}

export function cellText(cell: Cell): string {
  return typeof cell === 'string' ? cell : cell.json;
}
