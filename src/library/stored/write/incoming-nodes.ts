import type { Column } from '../../../core/column.js';
import { cellsToJson } from '../../../core/json-cells.js';
import type { Side } from '../../../core/node-table.js';
import type { Part } from '../../../model/table-parts.js';

/** What an import has for one side, ready to be written. */
export interface Incoming {
  /** What messages call its table. */
  name: string;
  side: Side | 'neither';
  ids: string[];
  /** The filled cells of the node at a place in `ids`, as JSON. */
  metadataAt: (place: number) => string;
  idsFrom: { column: string } | 'row numbers' | 'records';
  columns: string[];
  blankColumns: string[];
  superseded: Map<string, string>;
  person: Part['person'];
}

/** Past its first values a column is likely to be one of unique text, not worth holding twice. */
const REMEMBERED_VALUES = 4096;

export function incomingOf({ table, side, rows, ids, idColumn, superseded, person }: Part): Incoming {
  const { name, records } = table;
  const columns = [...table.columns].filter(([column]) => column !== idColumn);
  const spellers = records ? [] : columns.map(([key, column]) => memberSpeller(key, column));
  return {
    name,
    side,
    ids,
    metadataAt(place) {
      if (records) return records[rows[place]].metadata;
      let members = '';
      for (const spell of spellers) members += spell(rows[place]);
      return `{${members.slice(1)}}`;
    },
    idsFrom: records ? 'records' : idColumn === undefined ? 'row numbers' : { column: idColumn },
    columns: columns.map(([key]) => key),
    blankColumns: columns.filter(([, column]) => rows.every((row) => column.codeAt(row) === 0)).map(([key]) => key),
    superseded,
    person,
  };
}

/** Gives a row's cell as `,"name":value`, or as nothing if it is empty. */
function memberSpeller(name: string, column: Column): (row: number) => string {
  const spell = (code: number): string => `,${cellsToJson(new Map([[name, column.values[code]]])).slice(1, -1)}`;
  const known = Array.from({ length: Math.min(column.values.length, REMEMBERED_VALUES) }, (_, code) =>
    code ? spell(code) : '',
  );
  return (row) => known[column.codeAt(row)] ?? spell(column.codeAt(row));
}
