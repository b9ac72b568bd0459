import type { Cell } from '../core/cell.js';
import { foldId } from './id-index.js';
import type { Model, Preset } from './model.js';

const LONGEST_ADDRESS = 320;

/** The e-mail address in a cell or an id, in the form in which two are compared. */
export function addressOf(cell: Cell): string | undefined {
  if (typeof cell !== 'string' || cell.length > LONGEST_ADDRESS || !cell.includes('@')) return undefined;
  const address = foldId(cell);
  return /^[^\s@]+@[^\s@.]+\.[^\s@]+$/.test(address) ? address : undefined;
}

/** Whether the nodes are people, each known by an e-mail address. Linking is there to find one person twice. */
export function holdsPeople({ people, fields }: Model, preset: Preset = 'compatibility'): boolean {
  return people ?? (fields === undefined && preset === 'compatibility');
}
