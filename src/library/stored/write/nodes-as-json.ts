import type { NodeJson } from '../../../store/write-nodes.js';
import type { Column } from '../../../core/column.js';
import { cellsToJson } from '../../../core/json-cells.js';
import type { NodeTable } from '../../../core/node-table.js';

/** Past its first values a column is likely to be one of unique text, not worth holding twice. */
const REMEMBERED_VALUES = 4096;

/** Each node with its filled cells. */
export function* nodesAsJson(table: NodeTable): Generator<NodeJson> {
  const spellers = Array.from(table.columns, ([name, column]) => memberSpeller(name, column));
  for (let row = 0; row < table.size; row++) {
    let members = '';
    for (const spell of spellers) members += spell(row);
    yield [table.ids[row], `{${members.slice(1)}}`];
  }
}

/** Gives a row's cell as `,"name":value`, or as nothing if it is empty. */
function memberSpeller(name: string, column: Column): (row: number) => string {
  const spell = (code: number): string => `,${cellsToJson(new Map([[name, column.values[code]]])).slice(1, -1)}`;
  const known = Array.from({ length: Math.min(column.values.length, REMEMBERED_VALUES) }, (_, code) =>
    code ? spell(code) : '',
  );
  return (row) => known[column.codeAt(row)] ?? spell(column.codeAt(row));
}
