import { heldFile } from '../../files/read/read-table.js';
import { Workbook } from '../../files/read/xlsx/workbook.js';
import type { NamedBytes } from '../api/input.js';

/** The visible sheets of a workbook, in the order of their tabs. */
export async function sheetNames(file: NamedBytes): Promise<string[]> {
  const { name, bytes } = await heldFile(file, {});
  // Reading the file as a table says what is wrong with it.
  const workbook = await Workbook.open(name, bytes).catch(() => undefined);
  return workbook?.sheets.filter(({ isVisible }) => isVisible).map((sheet) => sheet.name) ?? [];
}
