import { type PassThrough, Readable } from 'node:stream';
import { ZipFile } from 'yazl';
import type { OnNote } from '../../../core/notes.js';
import type { Rows } from '../rows.js';
import { fixedParts, SHEET_PATH, XML } from './parts.js';
import { sheetXml } from './sheet-xml.js';

/** A fixed time, so that the same rows give the same bytes. */
const ENTRY = { mtime: new Date(2000, 0), forceDosTimestamp: true };

/** A workbook of one sheet, streamed. */
export async function* writeXlsx(rows: Rows, onNote?: OnNote): AsyncGenerator<Uint8Array> {
  const zip = new ZipFile();
  const output = zip.outputStream as PassThrough;
  const sheet = Readable.from(sheetXml(rows, onNote), { objectMode: false });
  for (const source of [zip, sheet] as NodeJS.EventEmitter[])
    source.on('error', (error: Error) => output.destroy(error));
  for (const [path, xml] of Object.entries(fixedParts(rows.title))) zip.addBuffer(Buffer.from(XML + xml), path, ENTRY);
  zip.addReadStream(sheet, SHEET_PATH, ENTRY);
  zip.end();
  try {
    yield* output as AsyncIterable<Buffer>;
  } finally {
    sheet.destroy();
  }
}
