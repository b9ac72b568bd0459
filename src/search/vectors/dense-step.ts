// The steps of vector fields, and their part of a tile. kernel/dense-layout.ts describes the memory.
import { isMissing } from '../../comparators/encoded.js';
import { LAYOUT } from '../bounds/kernel.js';
import { bitsOfFloat } from '../bounds/postings.js';
import { type CreditStep, fineness } from '../bounds/program.js';
import type { TermOf } from '../bounds/terms.js';
import type { TileFormat } from '../bounds/tile-format.js';
import { sketchesIn } from './sketched-view.js';
import { headNs, refineNs } from './vector-cost.js';

/** Covers the rounding of the floats in a bound, as a part of a cosine. */
const FLOAT_MARGIN = 1e-4;
const [STEP, ERROR, REST, BIAS, HEAD] = (['STEP', 'ERROR', 'REST', 'BIAS', 'HEAD'] as const).map(
  (name) => LAYOUT[`SKETCH_${name}`] / 4,
);

export function denseStep({ bound, share }: TermOf<'dense'>, unit: number, format: TileFormat): CreditStep {
  const { shift, fineUnit } = fineness([{ share }], unit);
  const fullCredit = share * fineUnit;
  const { width } = bound.mine;
  // Each coordinate of a whole vector is rounded by at most half a step, and those of a unit vector sum to at most √width.
  const margin = Math.sqrt(width) / LAYOUT.VECTOR_UNIT + width / LAYOUT.VECTOR_UNIT ** 2;
  const field = addField(bound, format, fullCredit, margin);
  const { sketches, vectors, sketchWords, vectorWords } = sketchesIn(bound.mine);
  const { longest } = sketchesIn(bound.theirs);
  const floats = new Float32Array(sketches.buffer);

  return (program, owner, zoom) => {
    if (isMissing(bound.mine, owner)) return;
    const at = owner * sketchWords;
    const bias = floats[at + BIAS] + floats[at + ERROR] * longest + margin + FLOAT_MARGIN;
    const step = program.beginCredit(LAYOUT.STEP_DENSE);
    program.push(field);
    program.push(0);
    program.push(owner);
    program.push(bitsOfFloat(fullCredit * floats[at + STEP]));
    program.push(bitsOfFloat(fullCredit * floats[at + REST]));
    // The half makes the kernel round up.
    program.push(bitsOfFloat(fullCredit * bias + 0.5));
    program.pushAll(sketches.subarray(at + HEAD, at + sketchWords));
    program.pushAll(vectors.subarray(owner * vectorWords, (owner + 1) * vectorWords));
    program.endCredit(step, fullCredit, shift - zoom);
    program.links.add(step, field, !format.isPassing);
  };
}

/** Adds the field's parts to every tile, and returns the address of what its steps share. */
function addField(bound: TermOf<'dense'>['bound'], format: TileFormat, fullCredit: number, margin: number): number {
  const { kernel, tileRows } = format;
  const theirs = sketchesIn(bound.theirs);
  const { sketches, vectors, sketchWords, headWords, vectorWords, isBytes } = theirs;
  const floats = new Float32Array(sketches.buffer);
  const { longest } = sketchesIn(bound.mine);
  const staged = kernel.allocate(4 * headWords);
  let tiles = 0;

  // An odd gap keeps the owners' planes from competing for the same cache sets.
  const sumsBytes = 4 * tileRows + 192;
  const words = {
    FIELD_SERIAL: format.addPart(4, (address) => void (kernel.words[address >>> 2] = ++tiles)),
    FIELD_FLOATS: format.addPart(12 * tileRows, (start, rows) => {
      const plane = new Float32Array(kernel.words.buffer, start);
      for (let i = 0; i < rows.length; i++) {
        const [at, to] = [rows[i] * sketchWords, 3 * (i & ~7) + (i & 7)];
        plane[to] = floats[at + STEP];
        plane[to + 8] = floats[at + REST];
        plane[to + 16] = fullCredit * (floats[at + BIAS] + floats[at + ERROR] * longest);
      }
    }),
    FIELD_HEADS: format.addPart(4 * headWords * tileRows, (plane, rows) => {
      for (let i = 0; i < rows.length; i++) {
        kernel.words.set(sketches.subarray(rows[i] * sketchWords + HEAD, (rows[i] + 1) * sketchWords), staged >>> 2);
        kernel.exports.layOutHead(staged, headWords, isBytes, plane, i);
      }
    }),
    FIELD_VECTORS: format.addPart(4 * vectorWords * tileRows, (start, rows) => {
      for (let i = 0; i < rows.length; i++)
        kernel.words.set(
          vectors.subarray(rows[i] * vectorWords, (rows[i] + 1) * vectorWords),
          (start >>> 2) + i * vectorWords,
        );
    }),
    FIELD_HEAD_WORDS: headWords,
    FIELD_VECTOR_BYTES: 4 * vectorWords,
    FIELD_IS_BYTES: Number(isBytes),
    FIELD_FACTOR: bitsOfFloat(fullCredit / LAYOUT.VECTOR_UNIT ** 2),
    FIELD_MARGIN: bitsOfFloat(fullCredit * (margin + 2 ** -20)),
    FIELD_HEADS_A_VECTOR: Math.ceil(refineNs(theirs) / headNs(theirs)),
    FIELD_OWN: kernel.allocate(4 * headWords * LAYOUT.DENSE_OWNERS),
    FIELD_SUMS: kernel.allocate(sumsBytes * LAYOUT.DENSE_OWNERS),
    FIELD_SUMS_BYTES: sumsBytes,
    FIELD_CREDITS: kernel.allocate(tileRows),
  };
  const field = kernel.allocate(LAYOUT.FIELD_BYTES);
  for (const [name, word] of Object.entries(words))
    kernel.words[(field + LAYOUT[name as keyof typeof words]) >>> 2] = word;
  return field;
}
