import { isSameColumn, resolveColumn } from '../core/column-name.js';
import type { Reading, Values } from '../comparators/encoded.js';
import type { Cell } from '../core/cell.js';
import type { Column } from '../core/column.js';
import type { NodeTable, Side } from '../core/node-table.js';
import type { Steps } from '../core/long-work/steps.js';
import type { BlankTestOf } from '../model/fitted-model.js';
import type { MemoryBudget } from './memory-budget.js';
import { type ValueStore, valueStore } from './value-store.js';
import type { Vocabulary } from './vocabulary.js';

export interface SideSource {
  readonly side: Side;
  readonly table: NodeTable;
  /** The side's columns when the model was fitted. */
  readonly fittedColumns: readonly string[];
  readonly blankTestOf: BlankTestOf;
  readonly memory: MemoryBudget;
  /** It stands in place of any of the table's own. */
  readonly computedColumn?: (name: string) => Column | undefined;
}

/** Rows that repeat a cell are copied, which is so quick that many make one step. */
const NUMBERS_A_STEP = 16_384;

/** Some columns of one side, read as one value a node for a field or a rule, and kept up to date. */
export class EncodedInput {
  readonly names: readonly string[];
  readonly unreadableRows = new Set<number>();
  readonly blankTests: ((cell: Cell) => boolean)[];
  private readonly store: ValueStore;
  /** For each name, the columns that may hold its cell, best first. */
  private columns: Column[][] = [];
  private tableWidth = -1;
  private readonly blanksFound = new WeakMap<Column, { codes: number[]; tested: number }>();

  constructor(
    readonly source: SideSource,
    names: readonly string[],
    readonly reading: Reading,
    vocabulary: Vocabulary,
  ) {
    this.names = names.map((name) => resolveColumn(name, source.fittedColumns) ?? name);
    this.blankTests = names.map(source.blankTestOf);
    this.store = valueStore(reading, vocabulary, source.memory);
  }

  values(): Values {
    return this.store.values(this.source.table.size);
  }

  /** Every column that it reads. Nodes that agree in these are alike to it. */
  sourceColumns(): Column[] {
    return this.findColumns().flat();
  }

  /** The node's cells as typed. */
  cellsAt(row: number): Cell[] {
    return this.findColumns().map((choices) => choices.find((column) => column.codeAt(row) !== 0)?.get(row) ?? '');
  }

  /** The codes of a column that spell a blank. Each is tested once, since every repair asks again. */
  blankCodes(name: string, column: Column): readonly number[] {
    const found = this.blanksFound.get(column) ?? { codes: [], tested: 1 };
    this.blanksFound.set(column, found);
    const isBlank = this.source.blankTestOf(name);
    for (; found.tested < column.values.length; found.tested++)
      if (isBlank(column.values[found.tested])) found.codes.push(found.tested);
    return found.codes;
  }

  encode(row: number): void {
    this.store.reserve(this.source.table.size);
    this.write(row, this.cellsAt(row));
  }

  private write(row: number, cells: Cell[]): void {
    let isFilled = false;
    for (let i = 0; i < cells.length; i++) {
      if (this.blankTests[i](cells[i])) cells[i] = '';
      else isFilled = true;
    }
    if (!this.store.write(row, isFilled ? cells : undefined)) this.unreadableRows.add(row);
    else if (this.unreadableRows.size > 0) this.unreadableRows.delete(row);
  }

  *encodeAll(): Steps {
    const { size } = this.source.table;
    this.store.reserve(size);
    const [column, ...others] = this.sourceColumns();
    if (!column || others.length > 0 || this.names.length > 1) {
      for (let row = 0; row < size; row++) yield this.write(row, this.cellsAt(row));
      return;
    }
    // Each distinct cell is parsed once.
    const firstRows = new Int32Array(column.values.length).fill(-1);
    const copiesAStep = Math.ceil(NUMBERS_A_STEP / (this.reading.shape === 'point' ? this.reading.width : 1));
    for (let row = 0; row < size; row++) {
      if (row % copiesAStep === 0) yield;
      const code = column.codeAt(row);
      const first = firstRows[code];
      if (first < 0) {
        firstRows[code] = row;
        yield this.write(row, [column.values[code]]);
      } else {
        this.store.copy(first, row);
        if (this.unreadableRows.size > 0 && this.unreadableRows.has(first)) this.unreadableRows.add(row);
      }
    }
  }

  /** A key that was written after the fit, and spells the same name, stands for the fitted one. */
  private findColumns(): Column[][] {
    const { table, fittedColumns } = this.source;
    if (this.tableWidth === table.columns.size) return this.columns;
    this.tableWidth = table.columns.size;
    const newcomers = [...table.columns.keys()].filter((key) => !fittedColumns.includes(key)).sort();
    this.columns = this.names.map((name) => {
      const computed = this.source.computedColumn?.(name);
      if (computed) return [computed];
      const keys = new Set([name, ...newcomers.filter((key) => isSameColumn(key, name))]);
      return [...keys].flatMap((key) => table.columns.get(key) ?? []);
    });
    return this.columns;
  }
}
