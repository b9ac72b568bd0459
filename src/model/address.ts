// A person is known by their e-mail address.
import type { Cell } from '../core/cell.js';
import { foldId } from './id-index.js';

/** Where the nodes of a side have their addresses. */
export type AddressSource = 'id' | { column: string };

const LONGEST_ADDRESS = 320;

/** The address in a cell or an id, in the form in which two are compared. */
export function addressOf(cell: Cell): string | undefined {
  if (typeof cell !== 'string' || cell.length > LONGEST_ADDRESS || !cell.includes('@')) return undefined;
  const address = foldId(cell);
  return /^[^\s@]+@[^\s@.]+\.[^\s@]+$/.test(address) ? address : undefined;
}
