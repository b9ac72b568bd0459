import { strToU8, zipSync } from 'fflate';
import type { Note } from '../../src/core/notes.js';
import { readTable, type TableBytes, type TableOptions } from '../../src/files/read/read-table.js';

/** A table's header and rows, each cell a string or, for a JSON literal, `{ json }`. */
export async function readRows(source: string | TableBytes, options: TableOptions = {}) {
  const heard: Note[] = [];
  const table = await readTable(source, { ...options, onNote: (note) => heard.push(note) });
  const columns = [...table.columns.values()];
  const rows = Array.from({ length: table.size }, (_, row) => columns.map((column) => column.get(row)));
  const [notes, codes] = [heard.map((note) => note.message), heard.map((note) => note.code)];
  return { table, notes, codes, rows: [[...table.columns.keys()], ...rows] };
}

export function readContent(content: string | Uint8Array | AsyncIterable<Uint8Array>, options?: TableOptions) {
  return readRows({ name: 'the file', bytes: typeof content === 'string' ? Buffer.from(content) : content }, options);
}

/** A workbook whose one sheet has these `<row>` elements. Its cell styles have `formats`: each a code, or a built-in number. */
export function xlsxOf(
  rowsXml: string,
  { level = 6, merged = [], formats = [] }: { level?: 0 | 6; merged?: string[]; formats?: (string | number)[] } = {},
) {
  const link = (...parts: [type: string, target: string][]) =>
    strToU8(
      `<Relationships>${parts.map(([type, target], i) => `<Relationship Id="r${i + 1}" Type="relationships/${type}" Target="${target}"/>`).join('')}</Relationships>`,
    );
  const codes = formats.map(
    (code, i) =>
      `<numFmt numFmtId="${200 + i}" formatCode="${String(code).replace(/["<]/g, (mark) => `&#${mark.charCodeAt(0)};`)}"/>`,
  );
  const styles = formats.map((code, i) => `<xf numFmtId="${typeof code === 'number' ? code : 200 + i}"/>`);
  const ranges = merged.map((range) => `<mergeCell ref="${range}"/>`).join('');
  return zipSync(
    {
      '_rels/.rels': link(['officeDocument', 'xl/workbook.xml']),
      'xl/workbook.xml': strToU8('<workbook><sheets><sheet name="One" r:id="r1"/></sheets></workbook>'),
      'xl/_rels/workbook.xml.rels': link(['worksheet', '/xl/one.xml'], ['styles', 'styles.xml']),
      'xl/styles.xml': strToU8(
        `<styleSheet><numFmts>${codes.join('')}</numFmts><cellXfs>${styles.join('')}</cellXfs></styleSheet>`,
      ),
      'xl/one.xml': strToU8(`<x:worksheet><x:sheetData>${rowsXml}</x:sheetData>${ranges}</x:worksheet>`),
    },
    { level },
  );
}

export function xlsxRow(...texts: string[]) {
  return `<row>${texts.map((text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`).join('')}</row>`;
}
