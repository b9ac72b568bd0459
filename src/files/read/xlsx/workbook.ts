import { posix } from 'node:path';
import { InputError } from '../../../core/errors.js';
import type { Cell } from '../../../core/cell.js';
import { Column } from '../../../core/column.js';
import { type NumberFormat, numberFormat } from './number-format.js';
import { isTrue, readXml, unescapeXml, type XmlListener } from './read-xml.js';
import { ZipArchive } from './zip-archive.js';

/** Far more than Excel allows of sheets, styles or formats. */
const MAX_ITEMS = 2 ** 17;

export interface Sheet {
  name: string;
  path: string;
  isVisible: boolean;
}

/** What the sheets of an xlsx file share. */
export class Workbook {
  /** In the order of their tabs. */
  readonly sheets: Sheet[] = [];
  /** By the number of a cell's style. */
  readonly formats: NumberFormat[] = [];
  countsFrom1904 = false;
  private readonly strings = new Column();
  private stringCount = 0;

  private constructor(
    readonly name: string,
    private readonly archive: ZipArchive,
    private readonly signal?: AbortSignal,
  ) {}

  static async open(name: string, file: Buffer, signal?: AbortSignal): Promise<Workbook> {
    const workbook = new Workbook(name, await ZipArchive.open(name, file), signal);
    const main = (await workbook.partsOf('')).find(({ type }) => type === 'officeDocument')?.path;
    if (!main?.endsWith('.xml') || !/workbook/i.test(main))
      throw new InputError({
        code: 'unknown-format',
        problem: `${name} is a zip archive, but not an xlsx workbook.`,
        fix: 'Unzip it, or save the table as xlsx or CSV.',
      });
    const parts = await workbook.partsOf(main);
    await workbook.readSheetList(main, parts);
    for (const { type, path } of parts) {
      if (type === 'sharedStrings' && workbook.archive.has(path)) await workbook.readStrings(path);
      if (type === 'styles') await workbook.readFormats(path);
    }
    return workbook;
  }

  stringAt(index: number): Cell {
    if (index >= 0 && index < this.stringCount) return this.strings.get(index >>> 0);
    throw new Error('a cell names a string that it lacks');
  }

  read(path: string, listener: XmlListener): Promise<void> {
    return readXml(this.name, this.archive.read(path), listener, this.signal);
  }

  private async partsOf(owner: string): Promise<Part[]> {
    const folder = posix.dirname(owner);
    const index = posix.join(folder, '_rels', `${posix.basename(owner)}.rels`);
    const parts: Part[] = [];
    if (!this.archive.has(index)) return parts;
    await this.read(index, {
      open(tag, attributes) {
        if (tag !== 'Relationship') return;
        const { Id: id, Type = '', Target = '' } = attributes();
        add(parts, { id, type: posix.basename(Type), path: posix.resolve('/', folder, Target).slice(1) });
      },
    });
    return parts;
  }

  private readSheetList(main: string, parts: Part[]): Promise<void> {
    const paths = new Map(parts.filter(({ type }) => type === 'worksheet').map(({ id, path }) => [id, path]));
    return this.read(main, {
      open: (tag, attributes) => {
        if (tag === 'workbookPr') this.countsFrom1904 ||= isTrue(attributes().date1904);
        if (tag !== 'sheet') return;
        const { name = '', state = 'visible', ...others } = attributes();
        const path = paths.get(Object.entries(others).find(([key]) => key.endsWith(':id'))?.[1]);
        if (path) add(this.sheets, { name: unescapeXml(name), path, isVisible: state === 'visible' });
      },
    });
  }

  private readStrings(path: string): Promise<void> {
    return this.read(path, { close: (tag, text) => tag === 'si' && this.strings.set(this.stringCount++, text) });
  }

  private readFormats(path: string): Promise<void> {
    const codes = new Map<number, string>();
    let section = '';
    return this.read(path, {
      open: (tag, attributes) => {
        if (tag === 'numFmts' || tag === 'cellXfs') section = tag;
        if (section === '') return;
        const { numFmtId = '0', formatCode = '' } = attributes();
        const id = Number(numFmtId) % MAX_ITEMS;
        if (tag === 'numFmt') codes.set(id, unescapeXml(formatCode.slice(0, 1000)));
        if (tag === 'xf') add(this.formats, numberFormat(id, codes.get(id)));
      },
      close(tag) {
        if (tag === section) section = '';
      },
    });
  }
}

interface Part {
  id: string | undefined;
  type: string;
  path: string;
}

function add<Item>(items: Item[], item: Item): void {
  if (items.push(item) > MAX_ITEMS) throw new Error('it has more sheets or styles than a workbook can');
}
