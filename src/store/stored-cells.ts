import { InputError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import type { Note } from '../core/notes.js';
import type { Cell, Cells } from '../core/cell.js';
import { cellsFromJson } from '../core/json-cells.js';
import type { NodeTable, Side } from '../core/node-table.js';

/** Reads stored metadata. SQL can write what an import would refuse: that counts as missing, and stops no group. */
export class StoredCells {
  /** By side and id, the nodes that are read only in part. */
  private readonly faults = new Map<string, string>();

  get faultCount(): number {
    return this.faults.size;
  }

  read(table: NodeTable, side: Side, id: string, metadata: string): Cells {
    this.forget(side, id);
    let cells: Cells;
    try {
      cells = cellsFromJson(metadata);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.faults.set(`${side} ${id}`, `${JSON.stringify(id)} is nested over ${LIMITS.jsonDepth} deep`);
      return new Map();
    }
    let room = LIMITS.columns - table.columns.size;
    if (cells.size <= room) return cells;
    const kept = new Map<string, Cell>([...cells].filter(([name]) => table.columns.has(name) || room-- > 0));
    if (kept.size < cells.size) {
      this.faults.set(`${side} ${id}`, `${JSON.stringify(id)} has columns past the limit of ${LIMITS.columns}`);
    }
    return kept;
  }

  forget(side: Side, id: string): void {
    if (this.faults.size > 0) this.faults.delete(`${side} ${id}`);
  }

  note(): Note | undefined {
    if (this.faults.size === 0) return undefined;
    const examples = [...this.faults.values()].slice(0, 3).join('; ');
    return {
      level: 'warning',
      code: 'nodes-past-limit',
      message: `The metadata of ${this.faults.size} of the nodes is past a limit, and counts as missing: ${examples}.`,
    };
  }
}
