import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CsvFault, CsvTokenizer } from './csv-tokenizer.js';

function tokenize(pieces: string[], separator = ',') {
  const tokenizer = new CsvTokenizer(separator);
  const records = [];
  for (const [i, piece] of pieces.entries()) {
    tokenizer.feed(piece, i === pieces.length - 1);
    while (tokenizer.next()) records.push({ line: tokenizer.line, cells: tokenizer.cells() });
  }
  return records;
}

function outcome<Result>(run: () => Result) {
  try {
    return run();
  } catch (error) {
    if (error instanceof CsvFault) return `${error.kind} on line ${error.line}`;
    throw error;
  }
}

const soup = (units: string[]) => fc.string({ unit: fc.constantFrom(...units), maxLength: 24, size: 'max' });

test('agrees with csv-parse on any text, but takes a quote inside a bare cell as it is', () => {
  fc.assert(
    fc.property(soup(['a', 'é', '😀', ',', ',', '"', '""', ',"', '",', '\n', '\r\n', '\r']), (text) => {
      const ours = outcome(() => tokenize([text]).map(({ cells }) => cells));
      let theirs: string[][];
      try {
        theirs = parse(text, { relax_column_count: true, record_delimiter: ['\r\n', '\n', '\r'] });
      } catch (error) {
        if ((error as { code: string }).code !== 'INVALID_OPENING_QUOTE') expect(ours).toBeTypeOf('string');
        return;
      }
      expect(ours).toEqual(theirs.map((cells) => cells.map((cell) => cell.replace(/\r\n?/g, '\n'))));
    }),
    { seed: 1, numRuns: 5000 },
  );
});

test('cells, lines and faults do not depend on where the text is cut', () => {
  const pieces = fc.array(soup(['a', ' ', ',', '\t', '"', '""', ',"', '",', '\n', '\r']), { minLength: 2 });
  fc.assert(
    fc.property(pieces, fc.constantFrom(',', '\t'), (cut, separator) => {
      expect(outcome(() => tokenize(cut, separator))).toEqual(outcome(() => tokenize([cut.join('')], separator)));
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test('a record knows its line after cells that span lines', () => {
  expect(tokenize(['a,"b\r\nc\nd"\r\n\ne, "f" \r5" disk'])).toEqual([
    { line: 1, cells: ['a', 'b\nc\nd'] },
    { line: 4, cells: [''] },
    { line: 5, cells: ['e', 'f'] },
    { line: 6, cells: ['5" disk'] },
  ]);
});
