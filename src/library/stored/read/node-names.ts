import { type Cells, cellText } from '../../../core/cell.js';
import { cellsFromJson } from '../../../core/json-cells.js';
import { NodeTable, type Side } from '../../../core/node-table.js';
import { ownNameColumns } from '../../../model/inference/personal-columns.js';
import { getGroup } from '../../../store/groups.js';
import { readShortTexts, sampleShortTexts } from '../../../store/short-texts.js';
import type { Target } from '../context.js';

const SAMPLE_NODES = 200;

/** By id, for those of the nodes that exist and have a name. */
export async function namesOf({ database, name }: Target, side: Side, ids: string[]): Promise<Map<string, string>> {
  const group = await getGroup(database, name);
  const sample = new NodeTable();
  for (const { id, json } of await sampleShortTexts(database, group.id, side, SAMPLE_NODES))
    sample.put(id, cellsFromJson(json));
  const { columns, nameOf } = namingBy(sample);
  if (columns.length === 0) return new Map();

  const nodes = await readShortTexts(database, group.id, side, ids, columns);
  return new Map(
    nodes.flatMap(({ id, json }) => {
      const spoken = nameOf(cellsFromJson(json));
      return spoken ? [[id, spoken]] : [];
    }),
  );
}

/** The columns that hold the names of nodes like these, and the name in a node's cells, which may be empty. */
export function namingBy(sample: NodeTable): { columns: string[]; nameOf: (cells: Cells) => string } {
  const columns = ownNameColumns(sample.columns, sample.liveRows());
  return { columns, nameOf: (cells) => joined(columns.map((column) => cellText(cells.get(column) ?? '').trim())) };
}

/** A whole name may stand beside a given name, and then holds it already. */
function joined([first = '', second = '']: string[]): string {
  return second.startsWith(`${first} `) ? second : `${first} ${second}`.trim();
}
