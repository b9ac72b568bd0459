import { strToU8, zipSync } from 'fflate';
import { readTable, type TableBytes } from '../../src/files/read/read-table.js';

/** A table's header and rows, each cell a string or, for a JSON literal, `{ json }`. */
export async function readRows(source: string | TableBytes) {
  const notes: string[] = [];
  const table = await readTable(source, { onNote: ({ message }) => notes.push(message) });
  const columns = [...table.columns.values()];
  const rows = Array.from({ length: table.size }, (_, row) => columns.map((column) => column.get(row)));
  return { table, notes, rows: [[...table.columns.keys()], ...rows] };
}

export function readContent(content: string | Uint8Array | AsyncIterable<Uint8Array>) {
  return readRows({ name: 'the file', bytes: typeof content === 'string' ? Buffer.from(content) : content });
}

/** A workbook whose one sheet has these `<row>` elements. */
export function xlsxOf(rowsXml: string, level: 0 | 6 = 6) {
  const link = (type: string, target: string) =>
    strToU8(`<Relationships><Relationship Id="r1" Type="relationships/${type}" Target="${target}"/></Relationships>`);
  return zipSync(
    {
      '_rels/.rels': link('officeDocument', 'xl/workbook.xml'),
      'xl/workbook.xml': strToU8('<workbook><sheets><sheet name="One" r:id="r1"/></sheets></workbook>'),
      'xl/_rels/workbook.xml.rels': link('worksheet', '/xl/one.xml'),
      'xl/one.xml': strToU8(`<x:worksheet><x:sheetData>${rowsXml}</x:sheetData></x:worksheet>`),
    },
    { level },
  );
}

export function xlsxRow(...texts: string[]) {
  return `<row>${texts.map((text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`).join('')}</row>`;
}
