import { cellText } from '../core/cell.js';
import type { Side } from '../core/node-table.js';
import { isWishReading } from '../model/unreadable.js';
import type { EncodedInput } from './encoded-input.js';

export interface CellReport {
  unreadable: {
    side: Side;
    column: string;
    kind: string;
    count: number;
    examples: string[];
    /** For a wish, the first of the nodes, which accept nobody. */
    wishers?: string[];
  }[];
  /** The `missing` spellings that were met. */
  blanks: { side: Side; column: string; spelling: string; count: number }[];
}

const EXAMPLES = 3;

/** What the model could not read, or took for blank, in the columns that it uses. */
export function cellReportOf(inputs: readonly EncodedInput[]): CellReport {
  const unreadable = new Map<string, CellReport['unreadable'][number]>();
  const blanks = new Map<string, CellReport['blanks']>();
  for (const input of inputs) {
    const { side, table } = input.source;
    const rows = [...input.unreadableRows].filter((row) => table.isLive(row));
    if (rows.length > 0) {
      const texts = new Set(rows.map((row) => input.cellsAt(row).map(cellText).join(', ')));
      const [column, kind] = [input.names.join(', '), input.reading.noun];
      const examples = [...texts].sort().slice(0, EXAMPLES);
      const wishers = isWishReading(input.reading)
        ? rows
            .map((row) => table.ids[row])
            .sort()
            .slice(0, EXAMPLES)
        : undefined;
      unreadable.set(JSON.stringify([side, column, kind]), {
        side,
        column,
        kind,
        count: rows.length,
        examples,
        wishers,
      });
    }
    for (const name of input.names) {
      if (!blanks.has(`${side} ${name}`)) blanks.set(`${side} ${name}`, blankSpellings(input, name));
    }
  }
  return { unreadable: [...unreadable.values()], blanks: [...blanks.values()].flat() };
}

function blankSpellings(input: EncodedInput, name: string): CellReport['blanks'] {
  const { side, table } = input.source;
  const column = table.columns.get(name);
  if (!column) return [];
  const bySpelling = new Map<string, number>();
  let counts: Int32Array | undefined;
  for (const code of input.blankCodes(name, column)) {
    counts ??= column.counts(table.liveRows());
    const spelling = cellText(column.values[code]).trim();
    if (spelling !== '' && counts[code] > 0) bySpelling.set(spelling, (bySpelling.get(spelling) ?? 0) + counts[code]);
  }
  return [...bySpelling.keys()]
    .sort()
    .map((spelling) => ({ side, column: name, spelling, count: bySpelling.get(spelling)! }));
}
