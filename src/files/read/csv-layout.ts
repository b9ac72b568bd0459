import { CsvFault, CsvTokenizer } from './csv-tokenizer.js';
import { findHeader, isFilled, SAMPLE_ROWS } from './find-header.js';

/** In order of preference. */
const SEPARATORS = [',', '\t', ';', '|'];
/** Excel's way to state the separator. */
const SEPARATOR_LINE = /^"?sep=([^\r\n"])"?[,;\t]*(?:\r\n?|\n)/i;

export interface CsvLayout {
  separator: string;
  /** The line on which the header starts. */
  headerLine: number;
  /** The first filled line above the header. */
  title?: string;
}

/** Finds the separator and the header from the start of a file. */
export function findLayout(head: string, isWhole: boolean): CsvLayout {
  const stated = SEPARATOR_LINE.exec(head);
  const body = stated ? `\n${head.slice(stated[0].length)}` : head;
  const trials = (stated ? [stated[1]] : SEPARATORS).map((separator) => trySeparator(separator, body, isWhole));
  return trials.reduce((best, trial) => (trial.merit > best.merit ? trial : best));
}

function trySeparator(separator: string, head: string, isWhole: boolean): CsvLayout & { merit: number } {
  const { rows, lines, isBroken } = sampleRows(separator, head, isWhole);
  const at = findHeader(rows);
  const header = rows[at] ?? [];
  const titles = rows.slice(0, at).flatMap((row) => row.filter(isFilled).slice(0, 1));
  const layout = { separator, headerLine: lines[at] ?? 1, title: titles.at(0) };
  // A lone column of lists, "tags" above "a|b", is no table under a title.
  const isListColumn = separator === '|' && at === 1 && !titles[0]?.includes(' ') && rows[0].length === 1;
  if (header.length < 2 || isListColumn) return { ...layout, merit: 0 };

  const filledRows = rows.filter((row) => row.some(isFilled));
  const evenShare = filledRows.filter((row) => row.length === header.length).length / Math.max(1, filledRows.length);
  const others = SEPARATORS.filter((other) => other !== separator);
  const splitsCleanly = !header.some((name) => others.some((other) => name.includes(other)));
  // Where all else is even, commas are likelier to be part of the text than tabs or semicolons are.
  const width = Math.min(header.length, 50) / 1000 + (separator === '\t' || separator === ';' ? 0.0005 : 0);
  return { ...layout, merit: evenShare * (isBroken ? 0.5 : 1) + (splitsCleanly ? 0.5 : 0) + width };
}

function sampleRows(
  separator: string,
  head: string,
  isWhole: boolean,
): { rows: string[][]; lines: number[]; isBroken: boolean } {
  const tokenizer = new CsvTokenizer(separator);
  tokenizer.feed(head, isWhole);
  const sample = { rows: [] as string[][], lines: [] as number[], isBroken: false };
  try {
    let wasEmpty = false;
    while (sample.rows.length < SAMPLE_ROWS && tokenizer.next()) {
      const cells = tokenizer.cells();
      const isEmpty = !cells.some(isFilled);
      if (!(isEmpty && wasEmpty)) {
        sample.rows.push(cells);
        sample.lines.push(tokenizer.line);
      }
      wasEmpty = isEmpty;
    }
  } catch (error) {
    if (!(error instanceof CsvFault)) throw error;
    sample.isBroken = true;
  }
  return sample;
}
