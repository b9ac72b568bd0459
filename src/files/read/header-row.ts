import type { OnNote } from '../../core/notes.js';
import { Column } from '../../core/column.js';
import { isFilled } from './find-header.js';
import type { TableBuilder } from './table-builder.js';

/** The header of a CSV file or a sheet, and the column under each of its cells. */
export class HeaderRow {
  /** By position. Those past the last name are added when a row first fills them. */
  readonly columns: Column[] = [];
  /** The names, up to the last filled one. */
  readonly names: string[];

  constructor(
    private readonly table: TableBuilder,
    cells: readonly string[],
    private readonly onNote: OnNote,
  ) {
    this.names = cells.slice(0, cells.findLastIndex(isFilled) + 1).map((cell) => cell.trim());
    for (const name of this.names) this.add(name);
  }

  columnAt(position: number): Column {
    while (position >= this.columns.length) this.add('');
    return this.columns[position];
  }

  /** Whether a row is the header once more, as where two files were joined. */
  isRepeatedBy(cellAt: (position: number) => string): boolean {
    return this.names.length > 1 && this.names.every((name, position) => cellAt(position).trim() === name);
  }

  noteTitle(title: string, line: number): void {
    const shown = title.length > 60 ? `${title.slice(0, 60)}…` : title;
    const message = `${this.table.name}: the header is taken from line ${line}; "${shown}" above it is read as a title.`;
    this.onNote({ level: 'info', code: 'rows-skipped', message });
  }

  private add(header: string): void {
    const column = new Column();
    const name = this.table.addColumn(header, column);
    this.columns.push(column);
    if (header !== '' && name.endsWith(')') && name !== header)
      this.onNote({
        level: 'warning',
        code: 'repeated-header',
        message: `${this.table.name}: more than one column is called "${header}"; column ${this.columns.length} is read as "${name}".`,
      });
  }
}
