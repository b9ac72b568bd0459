import { giveWay } from '../../../core/long-work/steps.js';
import { findHeader, isFilled, SAMPLE_ROWS, withGaps } from '../grid/find-header.js';
import type { TextPiece } from '../decode-text.js';
import { type CsvRecord, CsvRecords } from './records.js';

/** In order of preference. */
const SEPARATORS = [',', '\t', ';', '|'];
/** Excel's way to state the separator. */
const SEPARATOR_LINE = /^"?sep=([^\n"])"?[,;\t]*(?=\n)/i;
const STEP_LENGTH = 2 ** 12;

export interface CsvLayout {
  separator: string;
  /** The line on which the header starts. */
  headerLine: number;
  /** The text without its `sep=` line. */
  body: string;
}

/** Finds the separator and the header from the start of a file. */
export async function findLayout({ text, isLast }: TextPiece): Promise<CsvLayout> {
  const stated = SEPARATOR_LINE.exec(text);
  const body = text.slice(stated?.[0].length ?? 0);
  let best = { separator: ',', headerLine: 1, merit: -1 };
  for (const separator of stated ? [stated[1]] : SEPARATORS) {
    const trial = await trySeparator(separator, { text: body, isLast });
    if (trial.merit > best.merit) best = { separator, ...trial };
  }
  return { ...best, body };
}

async function trySeparator(separator: string, head: TextPiece): Promise<{ headerLine: number; merit: number }> {
  const { records, isBroken } = await sampleRecords(separator, head);
  const spaced = withGaps(records);
  const rows = spaced.map((record) => (record ? asTyped(record, separator) : ['']));
  const at = findHeader(rows);
  const header = rows[at] ?? [];
  const headerLine = spaced[at]?.line ?? 1;
  // A lone column of lists, "tags" above "a|b", is no table under a title.
  const isListColumn = separator === '|' && at === 1 && rows[0].length === 1 && !rows[0][0].includes(' ');
  if (header.length < 2 || isListColumn) return { headerLine, merit: 0 };

  const evenShare = records.filter(({ cells }) => cells.length === header.length).length / records.length;
  const others = SEPARATORS.filter((other) => other !== separator);
  const splitsCleanly = !header.some((name) => others.some((other) => name.includes(other)));
  // Where all else is even, commas are likelier to be part of the text than tabs or semicolons are.
  const width = Math.min(header.length, 50) / 1000 + (separator === '\t' || separator === ';' ? 0.0005 : 0);
  return { headerLine, merit: evenShare * (isBroken ? 0.5 : 1) + (splitsCleanly ? 0.5 : 0) + width };
}

/** With the space after each separator put back, which tells a sentence from a header. */
function asTyped({ cells, raw }: CsvRecord, separator: string): string[] {
  return raw!.split(`${separator} `).length < cells.length
    ? cells
    : cells.map((cell, i) => (i > 0 ? ` ${cell}` : cell));
}

/** The first filled records. */
async function sampleRecords(
  separator: string,
  { text, isLast }: TextPiece,
): Promise<{ records: CsvRecord[]; isBroken: boolean }> {
  const parser = new CsvRecords('', separator, true);
  const bytes = Buffer.from(text);
  const filled: CsvRecord[] = [];
  for (let at = 0; at < bytes.length && filled.length < SAMPLE_ROWS; at += STEP_LENGTH) {
    await giveWay();
    const end = at + STEP_LENGTH;
    const { records, fault } = await parser.split(bytes.subarray(at, end), isLast && end >= bytes.length);
    filled.push(...records.filter(({ cells }) => cells.some(isFilled)));
    if (fault && filled.length < SAMPLE_ROWS) return { records: filled, isBroken: true };
  }
  return { records: filled.slice(0, SAMPLE_ROWS), isBroken: false };
}
