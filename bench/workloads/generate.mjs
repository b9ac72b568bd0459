// Writes an invented table as CSV to standard output. Another seed gives the same ids new values.
//   node bench/workloads/generate.mjs KIND ROWS [--seed N]
import { pipeline } from 'node:stream/promises';
import { parseArgs } from 'node:util';
import { Dice } from './dice.mjs';
import * as people from './people.mjs';
import * as products from './products.mjs';
import * as shapes from './shapes.mjs';

const KINDS = { ...people, ...products, ...shapes };
const ROWS_A_WRITE = 1000;

function* csv(kind, rows, seed) {
  const kindSeeds = Buffer.from(kind);
  const cellsOf = (row) => KINDS[kind](new Dice(seed, row, ...kindSeeds), row);
  yield `${Object.keys(cellsOf(0)).join(',')}\n`;
  for (let start = 0; start < rows; start += ROWS_A_WRITE) {
    const length = Math.min(ROWS_A_WRITE, rows - start);
    yield Array.from({ length }, (_, at) => `${Object.values(cellsOf(start + at)).join(',')}\n`).join('');
  }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: 'string', default: '1' } },
});
const [kind, rows] = positionals;
if (Object.hasOwn(KINDS, kind) && /^\d+$/.test(rows) && /^\d+$/.test(values.seed)) {
  await pipeline(csv(kind, Number(rows), Number(values.seed)), process.stdout);
} else {
  console.error(`Usage: generate.mjs KIND ROWS [--seed N], where KIND is one of ${Object.keys(KINDS).join(', ')}.`);
  process.exitCode = 2;
}
