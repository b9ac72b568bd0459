import type { Points } from '../comparators/encoded.js';
import { type Cell, cellText } from '../core/cell.js';
import { Column } from '../core/column.js';
import { isSameColumn } from '../core/column-name.js';
import type { Steps } from '../core/long-work/steps.js';
import { type ComputedColumns, startReading } from '../model/computed-columns.js';
import { elapsedCell, type IsoDate } from '../values/elapsed.js';
import { EncodedInput, type SideSource } from './encoded-input.js';
import { Vocabulary } from './vocabulary.js';

/** One side's ids and derived values as columns, kept beside its own and up to date. */
export class ComputedCells {
  /** The dates that are derived from. */
  readonly inputs: EncodedInput[] = [];
  private readonly columns: { name: string; column: Column; cellAt(row: number, today: IsoDate): Cell }[];

  constructor(
    private readonly source: SideSource,
    { ids, derived }: ComputedColumns,
  ) {
    this.columns = [
      ...ids.map((name) => ({ name, column: new Column(), cellAt: (row: number) => source.table.ids[row] })),
      ...derived.map(({ name, unit, source: dates, spelling }) => {
        const input = new EncodedInput(source, [dates], startReading(spelling), new Vocabulary());
        this.inputs.push(input);
        const cellAt = (row: number, today: IsoDate): Cell =>
          elapsedCell(unit, (input.values() as Points).coordinates[row], today);
        return { name, column: new Column(), cellAt };
      }),
    ];
  }

  columnOf(name: string): Column | undefined {
    return this.columns.find((computed) => isSameColumn(computed.name, name))?.column;
  }

  *computeAll(today: IsoDate): Steps {
    for (const input of this.inputs) yield* input.encodeAll();
    for (let row = 0; row < this.source.table.size; row++) yield this.fill(row, today);
  }

  compute(row: number, today: IsoDate): void {
    for (const input of this.inputs) input.encode(row);
    this.fill(row, today);
  }

  /** The live rows with a value that is another on that day. */
  *movedBy(today: IsoDate): Steps<number[]> {
    const moved: number[] = [];
    for (const row of this.source.table.liveRows()) {
      if (this.columns.some((computed) => cellText(computed.cellAt(row, today)) !== cellText(computed.column.get(row))))
        moved.push(row);
      yield;
    }
    return moved;
  }

  private fill(row: number, today: IsoDate): void {
    for (const computed of this.columns) computed.column.set(row, computed.cellAt(row, today));
  }
}
