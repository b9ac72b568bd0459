// What the kernel exports for vector fields.

/** The constants of kernel/dense-layout.ts. */
export type VectorConstant =
  | `VECTOR_${'UNIT' | 'PADDING'}`
  | 'HEAD_PADDING'
  | 'SEGMENT_WORDS'
  | `SKETCH_${'STEP' | 'LENGTH' | 'ERROR' | 'REST' | 'BIAS' | 'HEAD'}`
  | `FIELD_${'SERIAL' | 'FLOATS' | 'HEADS' | 'VECTORS' | 'HEAD_WORDS' | 'VECTOR_BYTES'}`
  | `FIELD_${'IS_BYTES' | 'FACTOR' | 'MARGIN' | 'HEADS_A_VECTOR' | 'OWN' | 'SUMS' | 'SUMS_BYTES' | 'CREDITS'}`
  | 'FIELD_BYTES'
  | `DENSE_${'OWNERS' | 'NEXT'}`
  | 'STEP_REFINE';

/** Of kernel/dense.ts, multiply.ts and sketch.ts. */
export interface VectorExports {
  refinedPairs: () => number;
  layOutHead: (head: number, words: number, isBytes: boolean, plane: number, row: number) => void;
  multiplyAll: (
    vectors: number,
    count: number,
    words: number,
    plane: number,
    rows: number,
    own: number,
    sums: number,
  ) => void;
  roundVectors: (doubles: number, count: number, width: number, vectors: number, bytes: number) => void;
  headOfVector: (vector: number, mean: number, count: number, floats: number) => void;
  headOfSums: (sums: number, meanSums: number, count: number, factor: number, floats: number) => void;
  sketchVector: (
    vector: number,
    mean: number,
    bytes: number,
    meanSquares: number,
    floats: number,
    count: number,
    hasRest: boolean,
    isBytes: boolean,
    sketch: number,
  ) => void;
}
