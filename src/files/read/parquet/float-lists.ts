// Columns of embeddings. hyparquet would build a JavaScript array for each row; here a row is a view of its page.
import type { ColumnMetaData, Compressors, SchemaTree } from 'hyparquet';
import { readColumn } from 'hyparquet/src/column.js';
import { DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
import type { Floats } from '../../../core/cell.js';
import type { Steps } from '../../../core/long-work/steps.js';

/** Whether a field is a list of plain floats or doubles, in the three levels that today's writers use. */
export function isFloatList({ element, children: [list, ...others] }: SchemaTree): boolean {
  const isList = element.converted_type === 'LIST' && element.repetition_type !== 'REPEATED' && others.length === 0;
  if (!isList || list?.element.repetition_type !== 'REPEATED' || list.children.length !== 1) return false;
  // Under these names, old writers meant a list of objects.
  if (/^array$|_tuple$/.test(list.element.name)) return false;
  const {
    type,
    repetition_type: repetition,
    converted_type: converted,
    logical_type: logical,
  } = list.children[0].element;
  return (type === 'FLOAT' || type === 'DOUBLE') && repetition !== 'REPEATED' && !converted && !logical;
}

/** One such field's values in one row group: typed arrays, but for null and for lists that hold one. */
export function* readFloatLists(
  file: Buffer,
  root: SchemaTree,
  field: SchemaTree,
  chunk: ColumnMetaData,
  compressors: Compressors,
): Steps<unknown[]> {
  const [list] = field.children;
  const [item] = list.children;
  const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  const bytes = file.subarray(start, start + Number(chunk.total_compressed_size));
  const { data, definitionLevels, repetitionLevels } = readColumn(
    { view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length), offset: 0 },
    { groupStart: 0, selectStart: 0, selectEnd: Infinity, groupRows: Infinity },
    {
      ...chunk,
      pathInSchema: chunk.path_in_schema,
      element: item.element,
      schemaPath: [root, field, list, item],
      parsers: DEFAULT_PARSERS,
      compressors,
    },
  );
  const [definitions, repetitions] = [definitionLevels!, repetitionLevels!];
  const take = pageReader(data as ArrayLike<number>[], chunk.type === 'FLOAT' ? Float32Array : Float64Array);
  // The definition levels of an empty list, and of a number. Below the first is a null, and between them a null item.
  const ofEmpty = Number(field.element.repetition_type === 'OPTIONAL');
  const ofNumber = ofEmpty + 1 + Number(item.element.repetition_type === 'OPTIONAL');

  const values: unknown[] = [];
  for (let from = 0, to = 0; from < definitions.length; from = to) {
    if (values.length % 256 === 0) yield;
    to = repetitions.indexOf(0, from + 1);
    if (to < 0) to = definitions.length;
    const levels = definitions.subarray(from, to);
    if (levels[0] <= ofEmpty) values.push(levels[0] < ofEmpty ? null : []);
    else if (!levels.includes(ofNumber - 1)) values.push(take(levels.length));
    else values.push(Array.from(levels, (level) => (level === ofNumber ? take(1)[0] : null)));
  }
  return values;
}

/** Gives the next numbers of some pages, without a copy where they lie in one typed page. */
function pageReader(
  pages: readonly ArrayLike<number>[],
  Type: Float32ArrayConstructor | Float64ArrayConstructor,
): (count: number) => Floats {
  let [next, at] = [0, 0];
  let page: Floats = new Type(0);
  const turn = (): void => {
    const numbers = pages[next++];
    if (!numbers) throw new Error('a column has too few values');
    [page, at] = [numbers instanceof Type ? numbers : Type.from(numbers), 0];
  };
  return (count) => {
    while (at === page.length) turn();
    if (at + count <= page.length) return page.subarray(at, (at += count));
    const joined = new Type(count);
    for (let i = 0; i < count; i++) {
      while (at === page.length) turn();
      joined[i] = page[at++];
    }
    return joined;
  };
}
