import { resolveColumn } from '../core/column-name.js';
import type { NodeTable } from '../core/node-table.js';
import { addressOf, type AddressSource } from '../model/address.js';

/** The e-mail address of each node of a side, by which a person who stands on both sides is known. */
export class AddressBook {
  private readonly byRow: (string | undefined)[] = [];
  private readonly byAddress = new Map<string, number[]>();
  private column: string | undefined;

  constructor(
    private readonly table: NodeTable,
    private readonly source: AddressSource,
  ) {}

  /** Reads a row's address anew, and says whether it has changed. */
  update(row: number): boolean {
    const [before, now] = [this.byRow[row], this.read(row)];
    if (now === before) return false;
    if (before !== undefined) {
      const rows = this.byAddress.get(before)!;
      rows.splice(rows.indexOf(row), 1);
    }
    if (now !== undefined && !this.byAddress.get(now)?.push(row)) this.byAddress.set(now, [row]);
    this.byRow[row] = now;
    return true;
  }

  /** Each row of this side, followed by a row of the other with the same address. */
  pairsWith(partners: AddressBook): number[] {
    const pairs: number[] = [];
    for (const [address, rows] of this.byAddress) {
      for (const partner of partners.byAddress.get(address) ?? []) for (const row of rows) pairs.push(row, partner);
    }
    return pairs;
  }

  private read(row: number): string | undefined {
    const { table, source } = this;
    if (source === 'id') return addressOf(table.ids[row]);
    this.column ??= resolveColumn(source.column, table.columns.keys());
    return this.column === undefined ? undefined : addressOf(table.columns.get(this.column)!.get(row));
  }
}
