import { cellText } from '../../core/cell.js';
import { InputError, LimitError } from '../../core/errors.js';
import { JsonDepthFault, JsonScanner, JsonSyntaxFault } from '../../core/json-scanner.js';
import { nestedTooDeep, rowTooLarge } from '../../core/limit-errors.js';
import { LIMITS } from '../../core/limits.js';

export interface ScannedBody {
  /** The body with its metadata emptied. What is left is quick to parse and to check. */
  json: string;
  /** Its numbers still have their digits. */
  metadata?: string;
}

/** Checks that a body is a JSON object within the limits. A large one is scanned on a thread. */
export default function scanBody(text: string): ScannedBody {
  const { body, metadata } = parse(text);
  if (metadata !== undefined) {
    if (Buffer.byteLength(metadata) > LIMITS.nodeBytes) throw rowTooLarge('The metadata');
    body.metadata = {};
  }
  const pairs = Array.isArray(body.pairs) ? body.pairs.length : 0;
  if (pairs > LIMITS.pairsPerRequest) throw tooMany(LIMITS.pairsPerRequest, 'pairs');
  if (valuesIn(body) - 3 * pairs > LIMITS.valuesPerRequest) throw tooMany(LIMITS.valuesPerRequest, 'values');
  return { json: JSON.stringify(body), metadata };
}

function parse(text: string): { body: Record<string, unknown>; metadata?: string } {
  const scanner = new JsonScanner(text);
  let metadata: string | undefined;
  try {
    scanner.readObject((key, cell) => {
      if (key === 'metadata')
        metadata = typeof cell === 'object' && cell.json.startsWith('{') ? cellText(cell) : undefined;
    });
    if (scanner.peek() !== '') throw new JsonSyntaxFault('nothing more');
    return { body: JSON.parse(text) as Record<string, unknown>, metadata };
  } catch (error) {
    throw error instanceof SyntaxError ? notJson(error.message) : explainScanFault(error, scanner);
  }
}

function valuesIn(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 1;
  return Object.values(value).reduce((count: number, member) => count + valuesIn(member), 1);
}

function tooMany(limit: number, things: string): LimitError {
  return new LimitError({
    code: 'request-too-large',
    problem: `The body holds more than the limit of ${limit.toLocaleString('en')} ${things}.`,
    fix: 'Send fewer in one request.',
  });
}

/** Turns what a scanner throws into an error that names the place. */
function explainScanFault(error: unknown, { text, at }: JsonScanner): unknown {
  if (error instanceof JsonDepthFault) return nestedTooDeep('The body');
  if (!(error instanceof JsonSyntaxFault)) return error;
  let line = 1;
  let lineStart = 0;
  for (let end; (end = text.indexOf('\n', lineStart)) !== -1 && end < at; lineStart = end + 1) line++;
  return notJson(`line ${line}, column ${at - lineStart + 1} should have ${error.message}`);
}

function notJson(cause: string): InputError {
  return new InputError({
    code: 'bad-body',
    problem: `The body is not the JSON that is expected: ${cause}.`,
    fix: 'Correct it there. JSON allows no comments and no comma after the last item.',
  });
}
