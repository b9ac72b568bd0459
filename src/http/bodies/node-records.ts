import { setImmediate } from 'node:timers/promises';
import { InputError } from '../../core/errors.js';
import type { NodeInput } from '../../library/api/group.js';
import { type Cell, type Cells, cellText } from '../../core/cell.js';
import { JsonScanner, JsonSyntaxFault } from '../../core/json-scanner.js';
import type { Side } from '../../core/node-table.js';
import { explainScanFault } from './scan-body.js';

const CHARACTERS_PER_TURN = 2 ** 17;
/** `createdAt` is ignored, so that nodes can be posted as they were read. */
const RECORD_KEYS = ['referenceId', 'side', 'metadata', 'createdAt'];
const WRAPPER = /^\s*\{\s*"nodes"\s*:\s*(?=\[\s*[{\]])/;

interface JsonRow {
  /** From 1. */
  number: number;
  cells: Cells;
  idWasMended: boolean;
}

/** The array inside `{"nodes": [...]}`, or else the text itself. */
export function unwrapped(text: string): string {
  const opening = WRAPPER.exec(text)?.[0];
  const end = text.trimEnd().length - 1;
  // Spaces keep the lines and columns that messages name.
  return opening && text[end] === '}' ? opening.replace(/\S/g, ' ') + text.slice(opening.length, end) : text;
}

/** Whether the rows are `{referenceId, metadata}` records. One is enough, so that a mixture is refused, not misread. */
export async function holdsRecords(text: string): Promise<boolean> {
  if (!text.includes('"metadata"')) return false;
  for await (const { cells } of jsonRows(text)) {
    const metadata = cells.get('metadata');
    if (metadata !== undefined && (cells.has('referenceId') || isObject(metadata))) return true;
  }
  return false;
}

/** `side` is for the records that name none. */
export async function* nodeRecords(text: string, side: Side | undefined): AsyncGenerator<NodeInput> {
  for await (const { number, cells, idWasMended } of jsonRows(text)) {
    const [id, metadata, ownSide] = [cells.get('referenceId'), cells.get('metadata'), cells.get('side') || side];
    const stray = [...cells.keys()].find((key) => !RECORD_KEYS.includes(key));
    if (stray !== undefined) throw badRecord(number, `has the unknown key ${JSON.stringify(stray.slice(0, 100))}`);
    if (!id || (typeof id !== 'string' && !/^-?\d/.test(id.json)))
      throw badRecord(number, 'has no text as its "referenceId"');
    if (idWasMended) throw badRecord(number, 'has a NUL or a lone surrogate in its "referenceId"');
    if (!isObject(metadata)) throw badRecord(number, 'has no object as its "metadata"');
    if (ownSide !== undefined && ownSide !== 'left' && ownSide !== 'right') {
      throw badRecord(number, 'has a "side" that is neither "left" nor "right"');
    }
    yield { referenceId: cellText(id), side: ownSide, metadata: metadata.json };
  }
}

/** The objects of an array, or of JSON Lines. Other requests get turns meanwhile. */
async function* jsonRows(text: string): AsyncGenerator<JsonRow> {
  const scanner = new JsonScanner(text);
  try {
    const isArray = scanner.take('[');
    let lastTurnAt = 0;
    for (let number = 1; isArray ? !scanner.take(']') : scanner.peek() !== ''; number++) {
      if (isArray && number > 1 && !scanner.take(',')) throw new JsonSyntaxFault('a comma or ]');
      yield readRow(scanner, number);
      if (scanner.at - lastTurnAt > CHARACTERS_PER_TURN) lastTurnAt = await setImmediate(scanner.at);
    }
    if (scanner.peek() !== '') throw new JsonSyntaxFault('nothing after the array');
  } catch (error) {
    throw explainScanFault(error, scanner);
  }
}

function readRow(scanner: JsonScanner, number: number): JsonRow {
  const row = { number, cells: new Map<string, Cell>(), idWasMended: false };
  scanner.readObject((key, cell, wasMended) => {
    row.cells.set(key, cell);
    if (key === 'referenceId') row.idWasMended = wasMended;
  });
  return row;
}

function isObject(cell: Cell | undefined): cell is Exclude<Cell, string> {
  return typeof cell === 'object' && cell.json.startsWith('{');
}

function badRecord(number: number, fault: string): InputError {
  return new InputError({
    code: 'bad-body',
    problem: `Record ${number} ${fault}. Nothing was stored.`,
    fix: 'Write every node as {"referenceId": "a", "metadata": {...}}, with "side" if need be; or every one as a flat row with an id column.',
  });
}
