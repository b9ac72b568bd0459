import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { unguardFormula } from '../csv-text.js';
import { ListEncoder, type ListEncoding } from './list-encoder.js';

type Entry = [partner: number, score: number];

function encode(encoding: ListEncoding, lists: Entry[][], extras: Float64Array[] = []) {
  const offsets = [0];
  for (const list of lists) offsets.push(offsets.at(-1)! + list.length);
  const chunk = {
    side: 'left' as const,
    owners: Int32Array.from(lists.keys()),
    offsets: Int32Array.from(offsets),
    partners: Int32Array.from(lists.flat(), ([partner]) => partner),
    scores: Int32Array.from(lists.flat(), ([, score]) => score),
    floors: new Float64Array(lists.length),
  };
  const encoder = new ListEncoder(encoding);
  return Buffer.concat([
    encoder.header,
    ...Array.from(encoder.encode(chunk, extras), (piece) => piece.slice()),
  ]).toString();
}

test('any ids and scores can be read back', () => {
  const id = fc.string({
    unit: fc.constantFrom('a', '1', 'é', '😀', '\u{10ffff}', '\x7f', ',', '"', '\n', ' ', '=', '\\'),
    minLength: 1,
    maxLength: 20,
  });
  const score = fc.tuple(fc.nat(1_000_000), fc.nat(6)).map(([value, zeros]) => value - (value % 10 ** zeros));
  const lists = fc.array(fc.array(fc.tuple(fc.nat(3), score)), { maxLength: 4 });
  fc.assert(
    fc.property(fc.array(id, { minLength: 4 }), lists, (ids, entries) => {
      const rows = entries.flatMap((list, owner) =>
        list.map(([partner, value], i) => [ids[owner], ids[partner], value / 1e6, i + 1]),
      );
      const csv: string[][] = parse(encode({ format: 'csv', ownerIds: ids, partnerIds: ids }, entries), { from: 2 });
      expect(csv.map((row) => row.map(unguardFormula))).toEqual(rows.map((row) => row.map(String)));
      const lines = encode({ format: 'jsonl', ownerIds: ids, partnerIds: ids }, entries).split('\n').slice(0, -1);
      expect(lines.map((line) => Object.values(JSON.parse(line)))).toEqual(rows);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a list longer than the buffer keeps its ranks', () => {
  const ids = ['x'.repeat(512)];
  const list = Array.from({ length: 1000 }, (): Entry => [0, 500_000]);
  const lines = encode({ format: 'csv', ownerIds: ids, partnerIds: ids }, [list]).split('\n');
  expect(lines.slice(1, -1)).toEqual(list.map((_, i) => `${ids[0]},${ids[0]},0.5,${i + 1}`));
});

test('formulas are guarded in CSV alone, with one note', () => {
  const notes: unknown[] = [];
  const ids = { ownerIds: ['=1+1'], partnerIds: ['-5', '@x'], extraColumns: ['+age'] };
  const lists: Entry[][] = [
    [
      [0, 1_000_000],
      [1, 1],
    ],
  ];
  const extras = [Float64Array.of(1 / 3, 0)];
  expect(encode({ format: 'csv', ...ids, onNote: (note) => notes.push(note) }, lists, extras)).toBe(
    "reference_id,matched_reference_id,compatibility_score,rank,'+age\n'=1+1,-5,1,1,0.333333\n'=1+1,'@x,0.000001,2,0\n",
  );
  expect(notes).toHaveLength(1);
  expect(encode({ format: 'csv', ...ids, verbatim: true }, lists, extras)).not.toContain("'");
  expect(encode({ format: 'jsonl', ...ids }, lists, extras).split('\n')[0]).toBe(
    '{"reference_id":"=1+1","matched_reference_id":"-5","compatibility_score":1,"rank":1,"+age":0.333333}',
  );
});
