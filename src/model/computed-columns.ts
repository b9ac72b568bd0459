// Columns that a model reads and the nodes do not hold: the id, and those that it derives from a date.
import { dateReading, type PointReading } from '../comparators/quantity-readings.js';
import { Column } from '../core/column.js';
import { isSameColumn, resolveColumn } from '../core/column-name.js';
import type { GroupNodes, NodeTable, Side } from '../core/node-table.js';
import { blankTest } from '../values/blank.js';
import { type DateSpelling, orderOf, pivotOf } from '../values/date-spelling.js';
import { elapsedCell, type IsoDate } from '../values/elapsed.js';
import { tallyOf } from '../values/tally.js';
import { namedColumns } from './model-columns.js';
import { type Derivation, type Model, MODEL_DEFAULTS } from './model.js';

export interface DerivedColumn {
  readonly name: string;
  readonly unit: 'years' | 'days';
  /** The column of dates. */
  readonly source: string;
  readonly spelling: DateSpelling;
}

export interface ComputedColumns {
  /** The names under which the model reads the id. */
  readonly ids: readonly string[];
  readonly derived: readonly DerivedColumn[];
}

/** What a side's id column may be called. */
export type IdNames = Partial<Record<Side, readonly string[]>>;

export function sourceOf(derivation: Derivation): Pick<DerivedColumn, 'unit' | 'source'> {
  return 'yearsSince' in derivation
    ? { unit: 'years', source: derivation.yearsSince }
    : { unit: 'days', source: derivation.daysSince };
}

export function startReading(spelling: DateSpelling): PointReading {
  return dateReading(spelling, { width: 1, of: (period) => period && [period.start] });
}

/** Undefined if the model reads no such column. A side that has no column of dates gets nothing derived from it. */
export function fitComputed(
  model: Model,
  nodes: GroupNodes,
  idNames: IdNames = {},
): Record<Side, ComputedColumns> | undefined {
  const isBlank = blankTest(model.missing ?? MODEL_DEFAULTS.missing);
  const datesOf = (table: NodeTable, name: string): { name: string; tally: ReturnType<typeof tallyOf> } => ({
    name,
    tally: tallyOf(columnOf(table, name) ?? new Column(), table.liveRows(), isBlank),
  });
  const fitSide = (side: Side, other: Side): ComputedColumns => ({
    ids: [...new Set(namedColumns(model))].filter(
      (name) => !columnOf(nodes[side], name) && idNames[side]?.some((id) => isSameColumn(id, name)),
    ),
    derived: Object.entries(model.derive ?? {}).flatMap(([name, derivation]) => {
      const { unit, source } = sourceOf(derivation);
      if (!columnOf(nodes[side], source) && columnOf(nodes[other], source)) return [];
      const order = orderOf(datesOf(nodes[side], source), datesOf(nodes[other], source), derivation.order);
      return { name, unit, source, spelling: { order, pivot: pivotOf([source]) } };
    }),
  });
  const computed = { left: fitSide('left', 'right'), right: fitSide('right', 'left') };
  return Object.values(computed).some(({ ids, derived }) => ids.length + derived.length > 0) ? computed : undefined;
}

/** The nodes as a fit sees them. A derived column stands in place of one of its name. */
export function withComputed(
  nodes: GroupNodes,
  computed: Record<Side, ComputedColumns> | undefined,
  today: IsoDate,
): GroupNodes {
  if (!computed) return nodes;
  const extend = (table: NodeTable, { ids, derived }: ComputedColumns): NodeTable => {
    const columns = new Map([...table.columns].filter(([key]) => !derived.some(({ name }) => isSameColumn(key, name))));
    for (const name of table.size > 0 ? ids : [])
      columns.set(
        name,
        filled(table, (row) => table.ids[row]),
      );
    for (const { name, unit, source, spelling } of table.size > 0 ? derived : []) {
      const [dates, reading] = [columnOf(table, source) ?? new Column(), startReading(spelling)];
      const cells = dates.values.map((cell) =>
        elapsedCell(unit, (cell === '' ? undefined : reading.read([cell]))?.[0] ?? NaN, today),
      );
      columns.set(
        name,
        filled(table, (row) => cells[dates.codeAt(row)]),
      );
    }
    return table.withColumns(columns);
  };
  return { left: extend(nodes.left, computed.left), right: extend(nodes.right, computed.right) };
}

function columnOf(table: NodeTable, name: string): Column | undefined {
  return table.columns.get(resolveColumn(name, table.columns.keys()) ?? name);
}

function filled(table: NodeTable, cellAt: (row: number) => Parameters<Column['set']>[1]): Column {
  const column = new Column();
  for (let row = 0; row < table.size; row++) column.set(row, cellAt(row));
  return column;
}
