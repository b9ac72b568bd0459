import type { Column } from '../core/column.js';
import type { GroupNodes, NodeTable, Side } from '../core/node-table.js';
import type { AddressSource } from './address.js';
import { emailColumn } from './inference/personal-columns.js';
import type { Model, Preset } from './model.js';

/** So few rows may all be one person's. */
const FEW_ROWS = 4;

/** Whether the nodes are people. Linking is there to find one person twice. */
export function holdsPeople({ people, fields }: Model, preset: Preset = 'compatibility'): boolean {
  return people ?? (fields === undefined && preset === 'compatibility');
}

/** The column of each row's own address. Where most rows share theirs, as jobs share a recruiter's, there is none. */
export function addressColumn(columns: ReadonlyMap<string, Column>, rows: Int32Array): string | undefined {
  const name = emailColumn(columns, rows);
  if (name === undefined) return undefined;
  const counts = columns.get(name)!.counts(rows).subarray(1);
  const filled = counts.reduce((sum, count) => sum + count, 0);
  const distinct = counts.reduce((sum, count) => sum + Math.sign(count), 0);
  return areOwnAddresses({ filled, distinct }) ? name : undefined;
}

export function areOwnAddresses({ filled, distinct }: { filled: number; distinct: number }): boolean {
  return filled <= FEW_ROWS || 2 * distinct >= filled;
}

/** Undefined unless both sides have addresses. */
export function addressSources({ left, right }: GroupNodes): Record<Side, AddressSource> | undefined {
  const ofLeft = sourceOf(left);
  const ofRight = ofLeft && sourceOf(right);
  return ofLeft && ofRight && { left: ofLeft, right: ofRight };
}

function sourceOf(table: NodeTable): AddressSource | undefined {
  const rows = table.liveRows();
  if (2 * rows.filter((row) => table.ids[row].includes('@')).length > rows.length) return 'id';
  const column = addressColumn(table.columns, rows);
  return column === undefined ? undefined : { column };
}
