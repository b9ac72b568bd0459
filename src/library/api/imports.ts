import type { Side } from '../../core/node-table.js';
import type { ImportReport } from './records.js';

/** What an import would do to one node. */
export interface NodeChange {
  side: Side;
  referenceId: string;
  change: 'added' | 'updated' | 'deleted';
  /** The columns whose values would change, in a node that is updated. */
  columns: string[];
  /** Its metadata now; `null` if it would be added. */
  before: Record<string, unknown> | null;
  /** Its metadata after the import; `null` if it would be deleted. */
  after: Record<string, unknown> | null;
}

export interface ImportPreview extends ImportReport {
  /** Up to 1,000 nodes of each kind of change, and fewer if their values pass 2 MiB. The counts are always whole. */
  changes: NodeChange[];
}
