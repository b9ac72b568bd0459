import { LIMITS } from '../../core/limits.js';
import { type Line, ROW_KINDS, type RowType, singleLine } from './lines.js';

const ROWS_PER_BATCH = 10_000;
/** As a dump writes it. Any other spelling is parsed. */
const LEADING_TYPE = /^\{"type":"(\w+)"/;

export type DumpItem = Line<'group' | 'fit' | 'assignment'> | { type: 'rows'; of: RowType; lines: string[] };

/** The lines of a dump, with rows still as text, and in batches. A line that cannot be read throws a `SyntaxError`. */
export async function* dumpItems(pages: AsyncIterable<Buffer>): AsyncGenerator<DumpItem> {
  let batch: (DumpItem & { type: 'rows' }) | undefined;
  let [characters, number] = [0, 1];
  for await (const page of pages) {
    for (const line of page.toString('utf8', 0, page.length - 1).split('\n')) {
      number++;
      const type = LEADING_TYPE.exec(line)?.[1] ?? String(parsed(line, number)?.type);
      if (batch && (batch.of !== type || batch.lines.length === ROWS_PER_BATCH || characters >= LIMITS.pageBytes)) {
        yield batch;
        [batch, characters] = [undefined, 0];
      }
      if (Object.hasOwn(ROW_KINDS, type)) {
        (batch ??= { type: 'rows', of: type as RowType, lines: [] }).lines.push(line);
        characters += line.length;
      } else yield checked(line, number);
    }
  }
  if (batch) yield batch;
}

/** What zod gives back has its keys in another order, and a fit is known by the hash of its text. */
function checked(line: string, number: number): DumpItem {
  const value = parsed(line, number);
  const [issue] = singleLine.safeParse(value).error?.issues ?? [];
  if (issue) throw new SyntaxError(`line ${number} has a wrong "${issue.path.join('.')}": ${issue.message}`);
  return value as DumpItem;
}

function parsed(line: string, number: number): { type?: unknown } | null {
  try {
    return JSON.parse(line) as { type?: unknown } | null;
  } catch {
    throw new SyntaxError(`line ${number} is not JSON`);
  }
}
